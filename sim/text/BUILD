load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//bench:__pkg__",
    "//service:__subpackages__",
    "//sim:__subpackages__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "encoding",
    srcs = ["encoding.cc"],
    hdrs = ["encoding.h"],
    deps = [
        ":position",
        ":quote",
        ":utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "file",
    srcs = ["file.cc"],
    hdrs = ["file.h"],
    deps = [
        ":encoding",
        ":quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "json_parser",
    srcs = ["json_parser.cc"],
    hdrs = ["json_parser.h"],
    visibility = [
        "//sim/decks:__pkg__",
        "//sim/replay:__pkg__",
    ],
    deps = [
        ":quote",
        ":utf8",
        "@system//:absl",
        "@system//:rapidjson",
    ],
)

lanesim_library(
    name = "json_reader",
    srcs = ["json_reader.cc"],
    hdrs = ["json_reader.h"],
    deps = [
        ":json_parser",
        ":message_builder",
        ":position",
        ":scalar",
        ":suggest",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "message_builder",
    srcs = ["message_builder.cc"],
    hdrs = ["message_builder.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":quote",
        ":scalar",
        ":suggest",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "number",
    srcs = ["number.cc"],
    hdrs = ["number.h"],
    deps = ["@system//:absl"],
)

lanesim_library(
    name = "position",
    srcs = ["position.cc"],
    hdrs = ["position.h"],
    deps = [
        ":quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "quote",
    srcs = ["quote.cc"],
    hdrs = ["quote.h"],
    deps = [
        ":utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "scalar",
    srcs = ["scalar.cc"],
    hdrs = ["scalar.h"],
    visibility = ["//sim/tables:__pkg__"],
    deps = [
        ":number",
        ":quote",
        ":suggest",
        ":utf8",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "suggest",
    srcs = ["suggest.cc"],
    hdrs = ["suggest.h"],
    deps = [
        ":quote",
        ":unicode",
        ":utf8",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "utf8",
    srcs = ["utf8.cc"],
    hdrs = ["utf8.h"],
)

lanesim_library(
    name = "grouped",
    srcs = ["grouped.cc"],
    hdrs = ["grouped.h"],
)

lanesim_library(
    name = "digest",
    srcs = ["digest.cc"],
    hdrs = ["digest.h"],
    deps = [
        "@system//:absl",
        "@system//:crypto",
    ],
)

lanesim_library(
    name = "unicode",
    srcs = ["unicode.cc"],
    hdrs = ["unicode.h"],
    deps = [
        ":utf8",
        "@system//:absl",
        "@system//:utf8proc",
    ],
)

lanesim_library(
    name = "json_writer",
    srcs = ["json_writer.cc"],
    hdrs = ["json_writer.h"],
    deps = ["@system//:protobuf"],
)
