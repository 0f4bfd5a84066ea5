load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

lanesim_library(
    name = "shown",
    testonly = True,
    hdrs = ["shown.h"],
    deps = [
        "//sim/sheets:sheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "workbook_parts",
    testonly = True,
    srcs = ["workbook_parts.cc"],
    hdrs = ["workbook_parts.h"],
    visibility = ["//tests/fuzz:__pkg__"],
    deps = ["@system//:zip"],
)

lanesim_test(
    name = "sheets_test",
    srcs = [
        "csv_test.cc",
        "files_test.cc",
        "workbook_test.cc",
    ],
    data = ["libreoffice.xlsx"],
    deps = [
        ":shown",
        ":workbook_parts",
        "//sim/sheets:csv",
        "//sim/sheets:limits",
        "//sim/sheets:package",
        "//sim/sheets:read",
        "//sim/sheets:sheet",
        "//sim/sheets:workbook",
        "//sim/sheets:workbook_writer",
        "//sim/text:file",
        "//tests/service/server:scratch_folder",
        "@system//:absl",
        "@system//:pugixml",
    ],
)
