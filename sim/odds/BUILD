# The odds of one pairing: exact where its battles can be listed, and otherwise sampled.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "odds",
    visibility = ["//sim:above_odds"],
    deps = [
        "//proto:odds",
        "//sim/base",
        "//sim/base/fiber",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:draws",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/engine:setting",
        "//sim/replay",
    ],
)
