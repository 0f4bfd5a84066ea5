# Reads files as people save them.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "file",
    visibility = ["//sim:above_base"],
    deps = [
        "//sim/base",
        "//sim/base/text",
    ],
)
