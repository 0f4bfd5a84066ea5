# Reads and writes messages as JSON.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "json",
    visibility = ["//sim:above_base"],
    deps = [
        "//sim/base",
        "//sim/base/compat",
        "//sim/base/text",
        "@system//:rapidjson",
    ],
)
