# The standard streams, safe output to files and folders, and the clock.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "io",
    light = True,
    visibility = ["//service/cli:__subpackages__"],
    deps = [
        "//sim/base",
        "//sim/base/file",
        "//sim/base/text",
        "@system//:crypto",
    ],
)
