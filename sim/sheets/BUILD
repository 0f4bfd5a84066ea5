load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_batch"])

lanesim_library(
    name = "sheet",
    hdrs = ["sheet.h"],
)

lanesim_library(
    name = "builder",
    srcs = ["builder.cc"],
    hdrs = ["builder.h"],
    deps = [
        ":fault",
        ":limits",
        ":sheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "csv",
    srcs = ["csv.cc"],
    hdrs = ["csv.h"],
    deps = [
        ":builder",
        ":delimiter",
        ":fault",
        ":guard",
        ":limits",
        ":sheet",
        "//sim/text:encoding",
        "@system//:absl",
        "@system//:csv",
    ],
)

lanesim_library(
    name = "decimal",
    srcs = ["decimal.cc"],
    hdrs = ["decimal.h"],
    deps = ["@system//:absl"],
)

lanesim_library(
    name = "delimiter",
    srcs = ["delimiter.cc"],
    hdrs = ["delimiter.h"],
)

lanesim_library(
    name = "escapes",
    srcs = ["escapes.cc"],
    hdrs = ["escapes.h"],
    deps = [
        "//sim/text:utf8",
        "@system//:absl",
        "@system//:rapidjson",
    ],
)

lanesim_library(
    name = "fault",
    hdrs = ["fault.h"],
    deps = [
        ":limits",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "guard",
    srcs = ["guard.cc"],
    hdrs = ["guard.h"],
    deps = [":decimal"],
)

lanesim_library(
    name = "limits",
    hdrs = ["limits.h"],
)

lanesim_library(
    name = "package",
    srcs = ["package.cc"],
    hdrs = ["package.h"],
    deps = [
        ":fault",
        ":limits",
        ":xml",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:pugixml",
        "@system//:zip",
    ],
)

lanesim_library(
    name = "read",
    srcs = ["read.cc"],
    hdrs = ["read.h"],
    deps = [
        ":builder",
        ":csv",
        ":fault",
        ":limits",
        ":sheet",
        ":workbook",
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "styles",
    srcs = ["styles.cc"],
    hdrs = ["styles.h"],
    deps = [
        ":escapes",
        ":number_format",
        ":xml",
        "@system//:absl",
        "@system//:pugixml",
    ],
)

lanesim_library(
    name = "workbook",
    srcs = ["workbook.cc"],
    hdrs = ["workbook.h"],
    deps = [
        ":builder",
        ":escapes",
        ":fault",
        ":limits",
        ":package",
        ":sheet",
        ":styles",
        ":worksheet",
        ":xml",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:pugixml",
    ],
)

lanesim_library(
    name = "workbook_writer",
    srcs = ["workbook_writer.cc"],
    hdrs = ["workbook_writer.h"],
    deps = [
        ":builder",
        ":decimal",
        ":escapes",
        ":fault",
        ":guard",
        ":sheet",
        "//sim/text:file",
        "//sim/text:quote",
        "//sim/text:utf8",
        "@system//:absl",
        "@system//:pugixml",
        "@system//:xlsxwriter",
        "@system//:zip",
    ],
)

lanesim_library(
    name = "worksheet",
    srcs = ["worksheet.cc"],
    hdrs = ["worksheet.h"],
    deps = [
        ":builder",
        ":decimal",
        ":escapes",
        ":guard",
        ":limits",
        ":number_format",
        ":sheet",
        ":styles",
        ":xml",
        "//sim/text:quote",
        "//sim/text:utf8",
        "@system//:absl",
        "@system//:pugixml",
    ],
)

lanesim_library(
    name = "xml",
    hdrs = ["xml.h"],
    deps = ["@system//:pugixml"],
)

lanesim_library(
    name = "format_code",
    srcs = ["format_code.cc"],
    hdrs = ["format_code.h"],
    deps = [
        "//sim/text:utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "number_format",
    srcs = ["number_format.cc"],
    hdrs = ["number_format.h"],
    deps = [
        ":decimal",
        ":format_code",
        ":sheet",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
