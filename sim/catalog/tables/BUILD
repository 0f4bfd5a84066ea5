# The catalog as spreadsheets.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "tables",
    light = True,
    visibility = ["//sim:above_catalog"],
    deps = [
        "//proto:catalog",
        "//sim/base",
        "//sim/base/json",
        "//sim/base/spreadsheet",
        "//sim/base/text",
        "//sim/catalog",
    ],
)
