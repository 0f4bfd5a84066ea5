load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_describe"])

lanesim_library(
    name = "ability",
    srcs = ["ability.cc"],
    hdrs = ["ability.h"],
    deps = [
        ":effect",
        ":modifiers",
        ":phrases",
        ":targets",
        "//proto:catalog",
        "//proto:replay",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "card",
    srcs = ["card.cc"],
    hdrs = ["card.h"],
    deps = [
        ":ability",
        ":entries",
        ":modifiers",
        ":phrases",
        ":run_facts",
        ":targets",
        "//proto:catalog",
        "//sim/text:grouped",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "changes",
    srcs = ["changes.cc"],
    hdrs = ["changes.h"],
    deps = [
        ":ability",
        ":entries",
        ":phrases",
        "//sim/catalog:version",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "diff",
    srcs = ["diff.cc"],
    hdrs = ["diff.h"],
    deps = [
        ":card",
        ":changes",
        ":entries",
        "//proto:catalog",
    ],
)

lanesim_library(
    name = "effect",
    srcs = ["effect.cc"],
    hdrs = ["effect.h"],
    deps = [
        ":phrases",
        ":targets",
        "//proto:catalog",
        "//sim/explain:words",
        "//sim/text:grouped",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "entries",
    srcs = ["entries.cc"],
    hdrs = ["entries.h"],
    deps = [
        "//proto:catalog",
        "//proto:replay",
        "//sim/explain:names",
        "//sim/explain:words",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "modifiers",
    srcs = ["modifiers.cc"],
    hdrs = ["modifiers.h"],
    deps = [
        ":phrases",
        "//proto:catalog",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "phrases",
    srcs = ["phrases.cc"],
    hdrs = ["phrases.h"],
    deps = [
        "//sim/text:grouped",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "targets",
    srcs = ["targets.cc"],
    hdrs = ["targets.h"],
    deps = [
        ":phrases",
        "//proto:catalog",
        "//proto:replay",
        "//sim/explain:words",
        "//sim/text:grouped",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "run_facts",
    srcs = ["run_facts.cc"],
    hdrs = ["run_facts.h"],
    deps = [
        ":entries",
        ":phrases",
        "//sim/text:grouped",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
