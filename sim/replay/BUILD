load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//visibility:public"])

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
    ],
)

lanesim_library(
    name = "studio",
    srcs = ["studio.cc"],
    hdrs = ["studio.h"],
    deps = [
        ":cast",
        ":causes",
        ":excerpt",
        ":format",
        ":result_enums",
        ":scribe",
        "//proto:battle",
        "//proto:replay",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:battle",
        "//sim/engine:set_up",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
        "@system//:absl",
    ],
)
