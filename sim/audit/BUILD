load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_studies"])

lanesim_library(
    name = "audit",
    srcs = ["audit.cc"],
    hdrs = ["audit.h"],
    deps = [
        ":entries",
        ":mechanics",
        ":partners",
        ":reasons",
        ":run_content",
        ":search",
        ":verdicts",
        "//proto:audit",
        "//sim/catalog",
        "//sim/describe:entries",
        "//sim/engine:inputs",
        "//sim/explain:words",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "control",
    srcs = ["control.cc"],
    hdrs = ["control.h"],
    deps = [
        ":entries",
        "//sim/engine:content",
        "//sim/engine:limits",
    ],
)

lanesim_library(
    name = "draw",
    hdrs = ["draw.h"],
)

lanesim_library(
    name = "entries",
    srcs = ["entries.cc"],
    hdrs = ["entries.h"],
    deps = [
        "//proto:catalog",
        "//proto:replay",
        "//sim/catalog",
        "//sim/describe:entries",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "mechanics",
    srcs = ["mechanics.cc"],
    hdrs = ["mechanics.h"],
    deps = [
        "//proto:catalog",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "partners",
    srcs = ["partners.cc"],
    hdrs = ["partners.h"],
    deps = [
        ":entries",
        ":mechanics",
        "//proto:catalog",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "reasons",
    srcs = ["reasons.cc"],
    hdrs = ["reasons.h"],
    deps = [
        ":entries",
        ":mechanics",
        ":partners",
        ":search",
        ":stage",
        ":troop",
        "//proto:catalog",
        "//sim/engine:inputs",
        "//sim/explain:words",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "search",
    srcs = ["search.cc"],
    hdrs = ["search.h"],
    deps = [
        ":control",
        ":draw",
        ":entries",
        ":partners",
        ":stage",
        ":watcher",
        "//proto:audit",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/engine:result",
        "//sim/engine:setting",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "stage",
    srcs = ["stage.cc"],
    hdrs = ["stage.h"],
    deps = [
        ":draw",
        ":entries",
        ":partners",
        ":troop",
        "//proto:audit",
        "//proto:catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
    ],
)

lanesim_library(
    name = "troop",
    srcs = ["troop.cc"],
    hdrs = ["troop.h"],
    deps = [
        ":draw",
        "//proto:battle",
        "//proto:catalog",
        "//sim/engine:limits",
    ],
)

lanesim_library(
    name = "watcher",
    srcs = ["watcher.cc"],
    hdrs = ["watcher.h"],
    deps = [
        ":control",
        ":entries",
        "//sim/engine:content",
        "//sim/engine:recorder",
        "//sim/engine:set_up_observer",
    ],
)

lanesim_library(
    name = "run_content",
    srcs = ["run_content.cc"],
    hdrs = ["run_content.h"],
    deps = [
        ":verdicts",
        "//proto:audit",
        "//sim/catalog",
        "//sim/describe:entries",
        "//sim/engine:limits",
        "//sim/explain:words",
        "//sim/run:account",
        "//sim/run:bots",
        "//sim/run:career",
        "//sim/run:fight",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "verdicts",
    hdrs = ["verdicts.h"],
)
