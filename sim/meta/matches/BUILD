# What a report learns from the backend's log of real matches.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "matches",
    light = True,
    visibility = ["//sim:above_meta"],
    deps = [
        "//proto:batch",
        "//proto:battle",
        "//proto:match_log",
        "//proto:meta",
        "//sim/base",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/engine:inputs",
        "//sim/engine:result",
        "//sim/meta",
        "//sim/meta/stats",
        "//sim/replay",
    ],
)
