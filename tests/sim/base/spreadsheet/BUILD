load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

lanesim_library(
    name = "shown",
    testonly = True,
    hdrs = ["shown.h"],
    deps = [
        "//sim/base/spreadsheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "workbook_parts",
    testonly = True,
    srcs = ["workbook_parts.cc"],
    hdrs = ["workbook_parts.h"],
    visibility = ["//tests/fuzz:__pkg__"],
    deps = [
        "@system//:zip",
    ],
)

lanesim_test(
    name = "spreadsheet_test",
    srcs = [
        "csv_test.cc",
        "files_test.cc",
        "workbook_test.cc",
    ],
    data = ["libreoffice.xlsx"],
    deps = [
        ":shown",
        ":workbook_parts",
        "//sim/base/file",
        "//sim/base/spreadsheet",
        "//tests/service/server:scratch_folder",
        "@system//:absl",
        "@system//:pugixml",
    ],
)
