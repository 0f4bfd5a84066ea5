# Statistics that know little of the game.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "stats",
    light = True,
    visibility = ["//sim:above_meta"],
    deps = [
        "//proto:estimate",
        "@system//:boost_math",
        "@system//:eigen",
    ],
)
