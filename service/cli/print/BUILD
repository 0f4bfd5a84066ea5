# Results as text, tables and JSON.

load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//service/cli:__pkg__",
    "//service/cli/files:__pkg__",
    "//service/cli/flags:__pkg__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "battle_report",
    srcs = ["battle_report.cc"],
    hdrs = ["battle_report.h"],
    deps = [
        ":message_json",
        ":table",
        ":timeline",
        "//proto:batch",
        "//proto:replay",
        "//service/cli/io:output",
        "//sim/engine:inputs",
        "//sim/engine:result",
        "//sim/explain:notation",
        "//sim/explain:odds",
        "//sim/explain:summary",
        "//sim/replay:format",
        "//sim/replay:result_enums",
        "//sim/text:json_writer",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "json_printer",
    srcs = ["json_printer.cc"],
    hdrs = ["json_printer.h"],
    deps = [
        ":json_string",
        ":printer",
        "//proto:replay",
        "//service/cli/io:output",
        "//sim/batch:sink",
        "//sim/engine:result",
        "//sim/text:json_writer",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "labels",
    srcs = ["labels.cc"],
    hdrs = ["labels.h"],
    deps = [
        "//proto:batch",
        "//proto:battle",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "load_summary",
    srcs = ["load_summary.cc"],
    hdrs = ["load_summary.h"],
    deps = [
        ":table",
        "//service/client:histogram",
        "//service/client:load",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "message_json",
    srcs = ["message_json.cc"],
    hdrs = ["message_json.h"],
    deps = [
        "//service/cli/io:output",
        "//sim/text:json_writer",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "printer",
    hdrs = ["printer.h"],
    deps = [
        "//service/cli/io:output",
        "//sim/batch:sink",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "progress",
    srcs = ["progress.cc"],
    hdrs = ["progress.h"],
    deps = [
        ":table",
        "//service/cli/io:output",
        "//service/cli/io:stopwatch",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "standings",
    srcs = ["standings.cc"],
    hdrs = ["standings.h"],
    deps = [
        ":labels",
        ":table",
        "//proto:batch",
        "//proto:battle",
        "//sim/batch:sink",
        "//sim/engine:result",
        "//sim/explain:notation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "table",
    srcs = ["table.cc"],
    hdrs = ["table.h"],
    deps = [
        "//sim/text:grouped",
        "//sim/text:utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "timeline",
    srcs = ["timeline.cc"],
    hdrs = ["timeline.h"],
    deps = [
        ":battle_tables",
        ":table",
        "//proto:replay",
        "//sim/explain:orders",
        "//sim/explain:summary",
        "//sim/explain:words",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "table_printer",
    srcs = ["table_printer.cc"],
    hdrs = ["table_printer.h"],
    deps = [
        ":labels",
        ":printer",
        ":table",
        "//proto:batch",
        "//service/cli/io:output",
        "//service/client:layout",
        "//sim/batch:extent",
        "//sim/batch:sink",
        "//sim/engine:limits",
        "//sim/engine:result",
        "//sim/explain:notation",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "battle_tables",
    srcs = ["battle_tables.cc"],
    hdrs = ["battle_tables.h"],
    deps = [
        ":table",
        "//proto:replay",
        "//sim/explain:notation",
        "//sim/explain:orders",
        "//sim/explain:summary",
        "//sim/explain:words",
        "//sim/replay:format",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "card_text",
    srcs = ["card_text.cc"],
    hdrs = ["card_text.h"],
    deps = [
        ":json_string",
        "//sim/describe:card",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "json_string",
    srcs = ["json_string.cc"],
    hdrs = ["json_string.h"],
    deps = ["@system//:rapidjson"],
)

lanesim_library(
    name = "experiment_text",
    srcs = ["experiment_text.cc"],
    hdrs = ["experiment_text.h"],
    deps = [
        ":table",
        "//proto:catalog",
        "//proto:what_if",
        "//sim/describe:diff",
        "//sim/describe:entries",
        "//sim/meta:figures",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "meta_sheets",
    srcs = ["meta_sheets.cc"],
    hdrs = ["meta_sheets.h"],
    deps = [
        "//proto:meta",
        "//sim/sheets:sheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "runs_text",
    srcs = ["runs_text.cc"],
    hdrs = ["runs_text.h"],
    deps = [
        ":table",
        "//proto:run",
        "//proto:run_report",
        "//sim/describe:phrases",
        "//sim/explain:notation",
        "//sim/meta:figures",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "markdown",
    srcs = ["markdown.cc"],
    hdrs = ["markdown.h"],
    deps = [
        "//sim/text:quote",
        "@system//:absl",
    ],
)
