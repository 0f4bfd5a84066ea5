# Protobuf's wire format, and the fields that a schema lacks.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "wire",
    visibility = ["//sim:above_base"],
    deps = [
        "//sim/base/fiber",
    ],
)
