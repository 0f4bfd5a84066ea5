load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_replay"])

lanesim_library(
    name = "format",
    hdrs = ["format.h"],
)

lanesim_library(
    name = "result_enums",
    hdrs = ["result_enums.h"],
    deps = [
        "//proto:battle",
        "//sim/engine:result",
    ],
)

lanesim_library(
    name = "causes",
    srcs = ["causes.cc"],
    hdrs = ["causes.h"],
    deps = [
        "//proto:catalog",
        "//proto:replay",
        "//sim/catalog",
        "//sim/engine:content",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "excerpt",
    srcs = ["excerpt.cc"],
    hdrs = ["excerpt.h"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:replay",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "cast",
    srcs = ["cast.cc"],
    hdrs = ["cast.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":causes",
        ":format",
        "//proto:battle",
        "//proto:replay",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:content",
        "//sim/engine:inputs",
        "//sim/engine:owner",
        "//sim/engine:owner_state",
        "//sim/engine:result",
    ],
)

lanesim_library(
    name = "scribe",
    srcs = ["scribe.cc"],
    hdrs = ["scribe.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":cast",
        ":causes",
        ":format",
        "//proto:replay",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:modifiers",
        "//sim/engine:owner",
        "//sim/engine:owner_state",
        "//sim/engine:recorder",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "studio",
    srcs = ["studio.cc"],
    hdrs = ["studio.h"],
    deps = [
        ":causes",
        ":excerpt",
        ":format",
        ":take",
        "//proto:battle",
        "//proto:replay",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/fiber:borrowed",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "playback",
    srcs = [
        "playback.cc",
        "playback_acts.cc",
        "playback_health.cc",
        "playback_statuses.cc",
    ],
    hdrs = ["playback.h"],
    deps = [
        ":format",
        "//proto:battle",
        "//proto:catalog",
        "//proto:replay",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "difference",
    srcs = ["difference.cc"],
    hdrs = ["difference.h"],
    visibility = ["//visibility:private"],
    deps = [
        "//sim/fiber:pause",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "form",
    srcs = ["form.cc"],
    hdrs = ["form.h"],
    deps = [
        ":difference",
        ":format",
        "//proto:replay",
        "//sim/fiber:pause",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "read",
    srcs = ["read.cc"],
    hdrs = ["read.h"],
    deps = [
        ":form",
        ":format",
        "//proto:replay",
        "//sim/text:encoding",
        "//sim/text:file",
        "//sim/text:json_parser",
        "//sim/text:json_reader",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "compare_catalogs",
    srcs = ["compare_catalogs.cc"],
    hdrs = ["compare_catalogs.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":excerpt",
        "//proto:catalog",
        "//proto:replay",
        "//proto:verify",
        "//sim/catalog",
        "//sim/catalog:version",
        "//sim/fiber:pause",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "verify",
    srcs = ["verify.cc"],
    hdrs = ["verify.h"],
    deps = [
        ":compare_catalogs",
        ":difference",
        ":form",
        ":playback",
        ":studio",
        "//proto:catalog",
        "//proto:replay",
        "//proto:verify",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/fiber:erase",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "take",
    srcs = ["take.cc"],
    hdrs = ["take.h"],
    deps = [
        ":cast",
        ":causes",
        ":format",
        ":result_enums",
        ":scribe",
        "//proto:replay",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
        "//sim/fiber:erase",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)
