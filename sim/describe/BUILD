# Puts entries, decks and battles into words.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "describe",
    light = True,
    visibility = ["//sim:above_describe"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:replay",
        "//sim/base/text",
        "//sim/catalog",
        "//sim/decks",
        "//sim/engine:battle",
        "//sim/engine:content",
        "//sim/engine:held_abilities",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:lineup",
        "//sim/engine:modifiers",
        "//sim/engine:owner",
        "//sim/engine:owner_state",
        "//sim/engine:percent",
        "//sim/engine:recorder",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
        "//sim/replay",
    ],
)
