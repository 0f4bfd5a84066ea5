# Searches for a small patch to a catalog that meets a designer's goals.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "balance",
    light = True,
    visibility = ["//sim:above_meta"],
    deps = [
        "//proto:balance",
        "//proto:battle",
        "//proto:catalog",
        "//proto:estimate",
        "//proto:meta_part",
        "//proto:run_service",
        "//sim/base",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:limits",
        "//sim/engine:setting",
        "//sim/meta",
        "//sim/meta/report",
        "//sim/meta/stats",
        "//sim/meta/what_if",
        "//sim/run",
        "//sim/run/bots",
        "@system//:nlopt",
    ],
)
