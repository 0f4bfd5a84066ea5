"""C++ from .proto files, by the installed protoc."""

load(":cc.bzl", "LIGHTLY_OPTIMISED", "with_precompiled")

def _generated_library(name, src, suffix, flags, copts, deps, plugins = []):
    stem = src[:-len(".proto")] + suffix
    native.genrule(
        name = name + "_source",
        srcs = native.glob(["**/*.proto"]),
        outs = [stem + ".h", stem + ".cc"],
        cmd = "file=$(location {src}); $(location @system//:protoc) -I$${{file%/{src}}} {flags} $$file".format(src = src, flags = flags),
        tools = ["@system//:protoc"] + plugins,
    )
    native.cc_library(
        name = name,
        srcs = [stem + ".cc"],
        hdrs = [stem + ".h"],
        includes = ["."],
        **with_precompiled("for_libraries", copts, deps)
    )

def proto_messages(name, src, deps = [], compact = False):
    """The messages of `src`.

    Args:
      name: The library's name.
      src: The .proto file. Imports and includes are relative to this package.
      deps: The libraries of the files that it imports.
      compact: Whether to parse and serialize by reflection. That is slow to run
        and quick to compile, so it suits messages that a command writes once.
    """
    flags = "--cpp_out={}$(RULEDIR)".format("code_size:" if compact else "")
    _generated_library(name, src, ".pb", flags, LIGHTLY_OPTIMISED if compact else [], deps + ["@system//:protobuf"])

def proto_services(name, src, deps):
    """The gRPC stubs of `src`, whose messages must be among `deps`."""
    flags = "--plugin=protoc-gen-grpc=$(location @system//:grpc_cpp_plugin) --grpc_out=$(RULEDIR)"
    _generated_library(name, src, ".grpc.pb", flags, LIGHTLY_OPTIMISED, deps + ["@system//:grpc"], ["@system//:grpc_cpp_plugin"])
