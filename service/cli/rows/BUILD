# Prints results as rows of CSV or JSON Lines.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "rows",
    visibility = ["//service/cli:__subpackages__"],
    deps = [
        "//proto:batch",
        "//proto:battle",
        "//proto:catalog",
        "//service/cli/flags",
        "//service/cli/io",
        "//service/cli/print",
        "//service/client",
        "//sim/base/spreadsheet",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:limits",
        "//sim/engine:result",
        "//sim/replay",
        "//sim/run/bots",
    ],
)
