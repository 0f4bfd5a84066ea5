load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_explain"])

lanesim_library(
    name = "notation",
    srcs = ["notation.cc"],
    hdrs = ["notation.h"],
    deps = [
        ":words",
        "//proto:battle",
        "//sim/catalog:ids",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "words",
    srcs = ["words.cc"],
    hdrs = ["words.h"],
    deps = [
        "//proto:catalog",
        "//proto:replay",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "names",
    srcs = ["names.cc"],
    hdrs = ["names.h"],
    deps = [
        ":words",
        "//proto:catalog",
        "//proto:replay",
        "//sim/text:quote",
        "//sim/text:suggest",
        "//sim/text:utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "parse",
    srcs = ["parse.cc"],
    hdrs = ["parse.h"],
    deps = [
        ":line_scanner",
        ":names",
        ":notation",
        ":parse_orders",
        "//proto:battle",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/text:quote",
        "//sim/text:utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "account",
    srcs = ["account.cc"],
    hdrs = ["account.h"],
    deps = [
        ":fielded",
        ":words",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/engine:modifiers",
        "//sim/engine:owner_state",
        "//sim/engine:percent",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
        "//sim/replay:causes",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "odds",
    srcs = ["odds.cc"],
    hdrs = ["odds.h"],
    deps = [
        "//sim/batch:sink",
        "//sim/engine:battle",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/engine:setting",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "summary",
    srcs = ["summary.cc"],
    hdrs = ["summary.h"],
    deps = [
        ":names",
        ":notation",
        "//proto:replay",
        "//sim/replay:format",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "line_scanner",
    srcs = ["line_scanner.cc"],
    hdrs = ["line_scanner.h"],
    deps = [
        ":names",
        ":words",
        "//proto:replay",
        "//sim/text:number",
        "//sim/text:quote",
        "//sim/text:suggest",
        "//sim/text:utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "orders",
    srcs = ["orders.cc"],
    hdrs = ["orders.h"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:replay",
        "//sim/engine:limits",
        "//sim/replay:format",
    ],
)

lanesim_library(
    name = "parse_orders",
    srcs = ["parse_orders.cc"],
    hdrs = ["parse_orders.h"],
    deps = [
        ":line_scanner",
        ":notation",
        "//proto:battle",
        "//proto:catalog",
        "//sim/engine:limits",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "fielded",
    srcs = ["fielded.cc"],
    hdrs = ["fielded.h"],
    deps = [
        "//sim/engine:battle",
        "//sim/engine:lineup",
        "//sim/engine:owner",
        "//sim/engine:owner_state",
        "//sim/engine:recorder",
        "//sim/engine:setting",
    ],
)
