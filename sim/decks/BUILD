# The one reader of files of decks.

load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//tests/sim/decks:__pkg__"])

lanesim_library(
    name = "read",
    srcs = ["read.cc"],
    hdrs = ["read.h"],
    visibility = ["//sim:above_run"],
    deps = [
        ":gzip",
        ":json_deck",
        ":split",
        "//proto:battle",
        "//sim/catalog",
        "//sim/explain:line_scanner",
        "//sim/explain:names",
        "//sim/explain:parse",
        "//sim/text:encoding",
        "//sim/text:position",
        "//sim/text:quote",
        "//sim/text:utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "gzip",
    srcs = ["gzip.cc"],
    hdrs = ["gzip.h"],
    deps = [
        "//sim/text:quote",
        "@system//:absl",
        "@system//:zlib",
    ],
)

lanesim_library(
    name = "json_deck",
    srcs = ["json_deck.cc"],
    hdrs = ["json_deck.h"],
    deps = [
        "//proto:batch",
        "//proto:battle",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/text:json_reader",
        "//sim/text:position",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "json_extent",
    srcs = ["json_extent.cc"],
    hdrs = ["json_extent.h"],
    deps = [
        "//proto:battle",
        "//sim/text:json_parser",
    ],
)

lanesim_library(
    name = "split",
    srcs = ["split.cc"],
    hdrs = ["split.h"],
    deps = [
        ":json_extent",
        "//sim/explain:names",
        "//sim/text:grouped",
        "//sim/text:json_parser",
        "//sim/text:position",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
