load("//tools/build_defs:cc.bzl", "embedded_file", "lanesim_library")

# The parts are private. Others use the libraries that name USERS.
package(default_visibility = ["//tests/sim/catalog:__pkg__"])

USERS = ["//sim:above_catalog"]

embedded_file(
    name = "builtin_text",
    src = "builtin.txtpb",
    function = "lanesim::catalog::BuiltInText",
)

lanesim_library(
    name = "builtin",
    srcs = ["builtin.cc"],
    hdrs = ["builtin.h"],
    visibility = USERS,
    deps = [
        ":builtin_text",
        ":catalog",
        ":draft",
        ":text_format",
    ],
)

lanesim_library(
    name = "load",
    srcs = ["load.cc"],
    hdrs = ["load.h"],
    visibility = USERS,
    deps = [
        ":builtin",
        ":catalog",
        ":check",
        ":draft",
        ":faults",
        ":overlay",
        ":parse",
        ":path",
        ":set",
        ":spelling",
        "//sim/text:file",
        "//sim/text:quote",
        "//sim/text:unicode",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "resolve",
    srcs = ["resolve.cc"],
    hdrs = ["resolve.h"],
    visibility = USERS,
    deps = [
        ":catalog",
        ":ids",
        "//proto:battle",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog",
    srcs = ["catalog.cc"],
    hdrs = ["catalog.h"],
    visibility = USERS,
    deps = [
        ":check",
        ":compile",
        ":faults",
        ":ids",
        ":version",
        "//proto:catalog",
        "//sim/engine:content",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "ids",
    srcs = ["ids.cc"],
    hdrs = ["ids.h"],
    visibility = USERS,
    deps = [
        "//proto:catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "compile",
    srcs = ["compile.cc"],
    hdrs = ["compile.h"],
    deps = [
        ":ids",
        ":perk_level",
        "//proto:catalog",
        "//sim/engine:content",
        "//sim/engine:limits",
        "//sim/engine:modifiers",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "version",
    srcs = ["version.cc"],
    hdrs = ["version.h"],
    visibility = [
        "//sim/describe:__pkg__",
        "//sim/replay:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//proto:catalog",
        "//sim/fiber:pause",
        "//sim/text:digest",
        "@system//:absl",
        "@system//:crypto",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "check",
    srcs = ["check.cc"],
    hdrs = ["check.h"],
    visibility = USERS,
    deps = [
        ":check_ability",
        ":check_economy",
        ":faults",
        ":ids",
        ":path",
        "//proto:catalog",
        "//sim/engine:limits",
        "//sim/fiber:pause",
        "//sim/text:quote",
        "//sim/text:utf8",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "check_ability",
    srcs = ["check_ability.cc"],
    hdrs = ["check_ability.h"],
    deps = [
        ":faults",
        ":ids",
        ":path",
        "//proto:catalog",
        "//sim/engine:content",
        "//sim/engine:limits",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "draft",
    hdrs = ["draft.h"],
    visibility = USERS,
    deps = [
        ":faults",
        ":path",
        "//proto:catalog",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "faults",
    srcs = ["faults.cc"],
    hdrs = ["faults.h"],
    visibility = USERS,
    deps = [
        ":ids",
        ":path",
        "//sim/engine:inputs",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "path",
    srcs = ["path.cc"],
    hdrs = ["path.h"],
    visibility = USERS,
    deps = [
        ":ids",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "set",
    srcs = ["set.cc"],
    hdrs = ["set.h"],
    visibility = USERS,
    deps = [
        ":key",
        ":path",
        "//proto:catalog",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "parse",
    srcs = ["parse.cc"],
    hdrs = ["parse.h"],
    visibility = USERS,
    deps = [
        ":check",
        ":draft",
        ":path",
        ":text_export",
        ":text_format",
        ":tokens",
        "//sim/text:json_reader",
        "//sim/text:position",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "text_format",
    srcs = ["text_format.cc"],
    hdrs = ["text_format.h"],
    deps = [
        ":draft",
        ":path",
        ":tokens",
        "//sim/text:position",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "tokens",
    srcs = ["tokens.cc"],
    hdrs = ["tokens.h"],
    deps = [
        "//sim/text:position",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "key",
    srcs = ["key.cc"],
    hdrs = ["key.h"],
    visibility = USERS,
    deps = [
        ":path",
        "//proto:catalog",
        "//sim/text:quote",
        "//sim/text:suggest",
        "//sim/text:unicode",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "overlay",
    srcs = ["overlay.cc"],
    hdrs = ["overlay.h"],
    deps = [
        ":draft",
        ":faults",
        ":path",
        ":removal",
        "//proto:catalog",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "removal",
    srcs = ["removal.cc"],
    hdrs = ["removal.h"],
    deps = [
        ":draft",
        ":faults",
        ":key",
        ":path",
        "//proto:catalog",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "check_economy",
    srcs = ["check_economy.cc"],
    hdrs = ["check_economy.h"],
    deps = [
        ":check_ability",
        ":faults",
        ":ids",
        ":path",
        ":perk_level",
        "//proto:catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "perk_level",
    srcs = ["perk_level.cc"],
    hdrs = ["perk_level.h"],
    deps = [
        "//proto:catalog",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "placements",
    hdrs = ["placements.h"],
    visibility = USERS,
    deps = [
        "//proto:battle",
        "//sim/engine:limits",
    ],
)

lanesim_library(
    name = "warnings",
    srcs = ["warnings.cc"],
    hdrs = ["warnings.h"],
    visibility = ["//sim:above_catalog"],
    deps = [
        ":catalog",
        ":spelling",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "text_export",
    srcs = ["text_export.cc"],
    hdrs = ["text_export.h"],
    visibility = USERS,
    deps = [
        "//proto:catalog",
        "//sim/text:position",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "spelling",
    srcs = ["spelling.cc"],
    hdrs = ["spelling.h"],
    deps = [
        ":path",
        "//proto:catalog",
        "//sim/text:quote",
        "//sim/text:unicode",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
