# What a report learns from the reports before it: trends, and patches.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "history",
    light = True,
    visibility = ["//sim:above_meta"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:meta",
        "//sim/catalog",
        "//sim/describe",
        "//sim/engine:inputs",
    ],
)
