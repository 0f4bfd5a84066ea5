# The files that commands read and write.

load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//service/cli:__pkg__",
    "//service/cli/flags:__pkg__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "deck_argument",
    srcs = ["deck_argument.cc"],
    hdrs = ["deck_argument.h"],
    deps = [
        ":input",
        "//proto:battle",
        "//service/cli/print:table",
        "//sim/catalog",
        "//sim/decks:read",
        "//sim/explain:parse",
        "//sim/text:position",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "input",
    srcs = ["input.cc"],
    hdrs = ["input.h"],
    deps = [
        "//examples:mid_decks",
        "//proto:batch",
        "//proto:battle",
        "//service/cli/io:output",
        "//service/cli/print:table",
        "//service/client:layout",
        "//service/server/calls:screen",
        "//sim/batch:limits",
        "//sim/catalog",
        "//sim/decks:read",
        "//sim/text:file",
        "//sim/text:json_reader",
        "//sim/text:position",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "meta_files",
    srcs = ["meta_files.cc"],
    hdrs = ["meta_files.h"],
    deps = [
        ":input",
        ":table_files",
        "//proto:meta",
        "//service/cli/io:output",
        "//service/cli/io:output_folder",
        "//service/cli/print:markdown",
        "//service/cli/print:message_json",
        "//service/cli/print:meta_sheets",
        "//service/pages:replay_page",
        "//service/pages:report_page",
        "//sim/catalog",
        "//sim/meta:report",
        "//sim/replay:studio",
        "//sim/text:grouped",
        "//sim/text:json_reader",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "meta_parts",
    srcs = ["meta_parts.cc"],
    hdrs = ["meta_parts.h"],
    deps = [
        "//proto:meta_part",
        "//service/cli/io:file_system",
        "//service/cli/io:outputs",
        "//sim/meta:part",
        "//sim/meta:survey",
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "demo_pages",
    srcs = ["demo_pages.cc"],
    hdrs = ["demo_pages.h"],
    deps = [
        ":meta_files",
        ":report_folder",
        "//proto:batch",
        "//service/cli/io:outputs",
        "//service/pages:replay_page",
        "//sim/meta:report",
        "//sim/meta:survey",
        "//sim/meta:venue",
        "//sim/replay:studio",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "export_digest",
    srcs = ["export_digest.cc"],
    hdrs = ["export_digest.h"],
    deps = ["//sim/text:digest"],
)

lanesim_library(
    name = "report_folder",
    srcs = ["report_folder.cc"],
    hdrs = ["report_folder.h"],
    deps = [
        ":meta_files",
        ":table_files",
        "//service/cli/io:output_folder",
        "//service/cli/print:meta_sheets",
        "//service/pages:page",
        "//sim/text:file",
        "//sim/text:json_reader",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "table_files",
    srcs = ["table_files.cc"],
    hdrs = ["table_files.h"],
    deps = [
        "//service/cli/io:output",
        "//service/cli/io:output_folder",
        "//sim/sheets:csv",
        "//sim/sheets:sheet",
    ],
)
