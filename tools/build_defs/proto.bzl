"""C++ from .proto files, by the installed protoc."""

def _generated_library(name, src, suffix, flags, deps):
    stem = src[:-len(".proto")] + suffix
    native.genrule(
        name = name + "_source",
        srcs = native.glob(["**/*.proto"]),
        outs = [stem + ".h", stem + ".cc"],
        cmd = "file=$(location {src}); protoc -I$${{file%/{src}}} {flags} $$file".format(src = src, flags = flags),
    )
    native.cc_library(name = name, srcs = [stem + ".cc"], hdrs = [stem + ".h"], includes = ["."], deps = deps)

def proto_messages(name, src, deps = []):
    """The messages of `src`. Imports and includes are relative to this package."""
    _generated_library(name, src, ".pb", "--cpp_out=$(RULEDIR)", deps + ["@system//:protobuf"])

def proto_services(name, src, deps):
    """The gRPC stubs of `src`, whose messages must be among `deps`."""
    flags = "--plugin=protoc-gen-grpc=$$(command -v grpc_cpp_plugin) --grpc_out=$(RULEDIR)"
    _generated_library(name, src, ".grpc.pb", flags, deps + ["@system//:grpc"])
