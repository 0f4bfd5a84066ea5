# The rules of a run and of an account.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "run",
    visibility = ["//sim:above_run"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:error",
        "//proto:run",
        "//proto:run_service",
        "//sim/base",
        "//sim/base/fiber",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/engine:battle",
        "//sim/engine:content",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/engine:setting",
        "//sim/replay",
    ],
)
