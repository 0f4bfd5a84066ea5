# The meta report, and the report of runs.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "report",
    visibility = ["//sim:above_meta"],
    deps = [
        "//proto:meta",
        "//proto:meta_part",
        "//proto:run_report",
        "//sim/base",
        "//sim/base/fiber",
        "//sim/base/text",
        "//sim/catalog",
        "//sim/decks",
        "//sim/describe",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:owner",
        "//sim/engine:recorder",
        "//sim/engine:setting",
        "//sim/meta",
        "//sim/meta/stats",
        "//sim/replay",
        "//sim/run/bots",
    ],
)
