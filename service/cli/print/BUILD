# Prints results as text, tables and JSON.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "print",
    visibility = ["//service/cli:__subpackages__"],
    deps = [
        "//proto:batch",
        "//proto:battle",
        "//proto:catalog",
        "//proto:cli_output",
        "//proto:error",
        "//proto:meta",
        "//proto:odds",
        "//proto:replay",
        "//proto:run",
        "//proto:run_report",
        "//proto:what_if",
        "//service/cli/io",
        "//service/client",
        "//service/load",
        "//sim/base/json",
        "//sim/base/spreadsheet",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/describe",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:result",
        "//sim/meta/stats",
        "//sim/meta/what_if",
        "//sim/odds",
        "//sim/replay",
        "@system//:rapidjson",
    ],
)
