load("//tools/build_defs:cc.bzl", "lanesim_library")

# The parts are private. Others use load and to_sheets.
package(default_visibility = ["//tests:__subpackages__"])

USERS = [
    "//service:__subpackages__",
    "//tests:__subpackages__",
]

lanesim_library(
    name = "assembly",
    srcs = ["assembly.cc"],
    hdrs = ["assembly.h"],
    deps = [
        ":book",
        ":layout",
        ":loans",
        ":report",
        ":row",
        ":sources",
        ":words",
        "//proto:catalog",
        "//sim/catalog:path",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "book",
    srcs = ["book.cc"],
    hdrs = ["book.h"],
    deps = [
        ":end_mark",
        ":grid",
        ":layout",
        ":report",
        ":sheet_kind",
        ":words",
        "//sim/sheets:sheet",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "cell",
    srcs = ["cell.cc"],
    hdrs = ["cell.h"],
    deps = [
        ":escape",
        ":layout",
        ":number",
        ":words",
        "//sim/sheets:sheet",
        "//sim/text:quote",
        "//sim/text:scalar",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "escape",
    srcs = ["escape.cc"],
    hdrs = ["escape.h"],
    deps = [
        ":words",
        "//sim/text:utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "grid",
    srcs = ["grid.cc"],
    hdrs = ["grid.h"],
    deps = [
        ":escape",
        ":layout",
        ":number",
        ":report",
        ":words",
        "//sim/catalog:ids",
        "//sim/sheets:sheet",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "import",
    srcs = ["import.cc"],
    hdrs = ["import.h"],
    deps = [
        ":assembly",
        ":book",
        ":layout",
        ":loans",
        ":report",
        ":settings",
        ":sources",
        "//proto:catalog",
        "//sim/catalog:check",
        "//sim/catalog:draft",
        "//sim/catalog:path",
        "//sim/sheets:sheet",
    ],
)

lanesim_library(
    name = "layout",
    srcs = ["layout.cc"],
    hdrs = ["layout.h"],
    deps = [
        "//proto:catalog",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "load",
    srcs = ["load.cc"],
    hdrs = ["load.h"],
    visibility = USERS,
    deps = [
        ":import",
        ":loans",
        ":report",
        ":sheet_kind",
        ":words",
        "//proto:catalog",
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/catalog:draft",
        "//sim/catalog:load",
        "//sim/sheets:read",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "loans",
    srcs = ["loans.cc"],
    hdrs = ["loans.h"],
    deps = [
        ":layout",
        ":report",
        "//proto:catalog",
        "//sim/catalog:path",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "number",
    srcs = ["number.cc"],
    hdrs = ["number.h"],
    deps = [
        ":words",
        "//sim/sheets:sheet",
        "//sim/text:number",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "report",
    srcs = ["report.cc"],
    hdrs = ["report.h"],
    deps = [
        "//sim/catalog:faults",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "row",
    srcs = ["row.cc"],
    hdrs = ["row.h"],
    deps = [
        ":cell",
        ":grid",
        ":layout",
        ":number",
        ":report",
        ":sources",
        "//sim/catalog:path",
        "//sim/sheets:sheet",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "settings",
    srcs = ["settings.cc"],
    hdrs = ["settings.h"],
    deps = [
        ":grid",
        ":layout",
        ":report",
        ":row",
        ":sources",
        ":words",
        "//proto:catalog",
        "//sim/catalog:path",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "sources",
    srcs = ["sources.cc"],
    hdrs = ["sources.h"],
    deps = [
        ":grid",
        ":layout",
        ":report",
        "//sim/catalog:path",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "to_sheets",
    srcs = ["to_sheets.cc"],
    hdrs = ["to_sheets.h"],
    visibility = USERS,
    deps = [
        ":cell",
        ":end_mark",
        ":layout",
        "//proto:catalog",
        "//sim/catalog:check",
        "//sim/sheets:sheet",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "words",
    srcs = ["words.cc"],
    hdrs = ["words.h"],
    deps = [
        "//proto:catalog",
        "//sim/text:quote",
        "//sim/text:suggest",
        "//sim/text:unicode",
        "//sim/text:utf8",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "end_mark",
    srcs = ["end_mark.cc"],
    hdrs = ["end_mark.h"],
    deps = [
        ":layout",
        ":report",
        ":words",
        "//sim/sheets:sheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "sheet_kind",
    srcs = ["sheet_kind.cc"],
    hdrs = ["sheet_kind.h"],
    deps = [
        ":layout",
        ":number",
        ":words",
        "//sim/catalog:ids",
        "//sim/sheets:read",
        "//sim/sheets:sheet",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)
