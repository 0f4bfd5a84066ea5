# The bots that play runs, and many runs at once.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "bots",
    visibility = ["//sim:above_run"],
    deps = [
        "//proto:battle",
        "//proto:estimate",
        "//proto:run",
        "//proto:run_report",
        "//proto:run_service",
        "//sim/base",
        "//sim/base/fiber",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/run",
    ],
)
