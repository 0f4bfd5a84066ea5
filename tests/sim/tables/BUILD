load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "tables_test",
    deps = [
        "//proto:catalog",
        "//sim/catalog:builtin",
        "//sim/catalog:path",
        "//sim/catalog:version",
        "//sim/random",
        "//sim/sheets:csv",
        "//sim/sheets:sheet",
        "//sim/tables:layout",
        "//sim/tables:number",
        "//sim/tables:to_sheets",
        "//sim/tables:words",
        "//tests/support:from_sheets",
        "//tests/support:random_catalog",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
