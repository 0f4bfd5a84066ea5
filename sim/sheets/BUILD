load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//visibility:public"])

lanesim_library(
    name = "sheet",
    hdrs = ["sheet.h"],
)

lanesim_library(
    name = "builder",
    srcs = ["builder.cc"],
    hdrs = ["builder.h"],
    deps = [
        ":limits",
        ":sheet",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "csv",
    hdrs = ["csv.h"],
    deps = [
        ":builder",
        ":sheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "limits",
    hdrs = ["limits.h"],
)

lanesim_library(
    name = "read",
    hdrs = ["read.h"],
    deps = [
        ":sheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "workbook",
    hdrs = ["workbook.h"],
    deps = [
        ":sheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "write",
    hdrs = ["write.h"],
    deps = [
        ":sheet",
        "@system//:absl",
    ],
)
