# What all studies of a ladder share: its decks, and the battles among them.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "meta",
    visibility = ["//sim:above_meta"],
    deps = [
        "//proto:batch",
        "//proto:battle",
        "//proto:catalog",
        "//proto:estimate",
        "//proto:meta_part",
        "//sim/base",
        "//sim/base/fiber",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/describe",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:lineup",
        "//sim/engine:owner",
        "//sim/engine:owner_state",
        "//sim/engine:recorder",
        "//sim/engine:result",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
        "//sim/meta/stats",
    ],
)
