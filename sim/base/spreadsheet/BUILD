# Reads and writes CSV files and xlsx workbooks.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "spreadsheet",
    # Only this uses libxlsxwriter, which liblanesim.so does without.
    groups = [["workbook_writer.cc"]],
    visibility = ["//sim:above_base"],
    deps = [
        "//sim/base",
        "//sim/base/file",
        "//sim/base/text",
        "@system//:csv",
        "@system//:icu",
        "@system//:pugixml",
        "@system//:rapidjson",
        "@system//:xlsxwriter",
        "@system//:zip",
    ],
)
