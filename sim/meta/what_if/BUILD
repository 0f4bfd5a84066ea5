# Experiments, tuning a number, and the best placement.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "what_if",
    light = True,
    visibility = ["//sim:above_meta"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:meta",
        "//proto:meta_part",
        "//proto:run_report",
        "//proto:run_service",
        "//proto:what_if",
        "//sim/base",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
        "//sim/meta",
        "//sim/meta/report",
        "//sim/meta/stats",
        "//sim/odds",
        "//sim/run/bots",
    ],
)
