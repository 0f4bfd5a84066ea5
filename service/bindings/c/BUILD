# The C interface. lanesim.h is its only public header.

load("//tools/build_defs:cc.bzl", "lanesim_package")

exports_files(["lanesim.h"])

lanesim_package(
    name = "c",
    visibility = [],
    deps = [
        "//proto:batch",
        "//proto:odds",
        "//proto:run_service",
        "//service/host",
        "//service/server:build_info",
        "//sim/base",
        "//sim/base/file",
        "//sim/base/json",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/catalog/tables",
        "//sim/decks",
        "//sim/engine:inputs",
        "//sim/engine:result",
        "//sim/odds",
        "//sim/replay",
        "//sim/run",
    ],
    alwayslink = True,
)

cc_binary(
    name = "liblanesim.so",
    # Despite the version script, gold exports the template instances that libstdc++
    # also has. GNU ld does not, but it needs archives in place of --start-lib.
    features = ["-supports_start_end_lib"],
    linkopts = [
        "-fuse-ld=bfd",
        "-Wl,-soname,liblanesim.so",
        "-Wl,--version-script=$(location exports.lds)",
        "-Wl,-z,defs",
        # Protobuf keeps pointers into the library, so dlclose must not unload it.
        "-Wl,-z,nodelete",
    ],
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        "exports.lds",
        ":c",
    ],
)

# For a program that includes "lanesim.h", and links the shared library.
cc_library(
    name = "shared",
    srcs = [":liblanesim.so"],
    hdrs = ["lanesim.h"],
    includes = ["."],
    visibility = ["//visibility:public"],
)
