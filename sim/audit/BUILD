# Shows whether each entry of a catalog works.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "audit",
    light = True,
    visibility = ["//sim:above_audit"],
    deps = [
        "//proto:audit",
        "//proto:battle",
        "//proto:catalog",
        "//proto:replay",
        "//sim/base",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/catalog",
        "//sim/decks",
        "//sim/describe",
        "//sim/engine:battle",
        "//sim/engine:content",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:owner",
        "//sim/engine:owner_state",
        "//sim/engine:recorder",
        "//sim/engine:result",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
        "//sim/run",
        "//sim/run/bots",
    ],
)
