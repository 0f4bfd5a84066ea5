load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "tables_test",
    deps = [
        "//proto:catalog",
        "//sim/base/random",
        "//sim/base/spreadsheet",
        "//sim/catalog",
        "//sim/catalog/tables",
        "//tests/support:from_sheets",
        "//tests/support:random_catalog",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
