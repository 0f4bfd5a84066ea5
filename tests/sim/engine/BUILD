load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

package(default_testonly = True)

lanesim_library(
    name = "match",
    srcs = ["match.cc"],
    hdrs = ["match.h"],
    visibility = ["//tests/sim/replay:__pkg__"],
    deps = [
        "//proto:battle",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:lineup",
        "//sim/engine:recorder",
        "//sim/engine:result",
        "//sim/engine:setting",
        "//tests/reference:battle",
        "//tests/reference:set_up",
        "//tests/reference:setting",
        "//tests/support:shrink",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "scenario",
    srcs = ["scenario.cc"],
    hdrs = ["scenario.h"],
    deps = [
        ":match",
        "//proto:battle",
        "//proto:catalog",
        "@system//:absl",
        "@system//:gtest",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "samples",
    srcs = ["samples.cc"],
    hdrs = ["samples.h"],
    visibility = ["//tests/sim/replay:__pkg__"],
    deps = [
        ":match",
        "//sim/base/random",
        "//sim/catalog",
        "//tests/support:random_catalog",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:gtest",
    ],
)

# A test for each rule, with numbers worked out from docs/rules.md.
lanesim_test(
    name = "rules_test",
    srcs = [
        "abilities_test.cc",
        "attacks_test.cc",
        "auras_test.cc",
        "copies_test.cc",
        "energy_test.cc",
        "mechanics_test.cc",
        "orders_test.cc",
        "position_test.cc",
        "reactions_test.cc",
        "set_up_test.cc",
        "sizes_test.cc",
        "tactical_test.cc",
        "timers_test.cc",
    ],
    deps = [
        ":scenario",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "builtin_test",
    srcs = [
        "builtin_test.cc",
        "overlays_test.cc",
    ],
    data = [
        "//examples:decks",
        "//examples:overlays",
        "//tests/data:conformance.jsonl",
    ],
    deps = [
        ":match",
        ":scenario",
        "//proto:batch",
        "//sim/base/file",
        "//sim/base/json",
        "//sim/catalog",
        "//tests/reference:coverage",
        "//tests/reference:setting",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "property_test",
    deps = [
        ":match",
        ":samples",
        ":scenario",
        "//sim/engine:recorder",
        "//tests/support:shrink",
    ],
)

lanesim_test(
    name = "timer_queue_test",
    deps = [
        "//sim/base/random",
        "//sim/engine:limits",
        "//sim/engine:owner",
        "//sim/engine:timer",
        "//sim/engine:timer_queue",
    ],
)

lanesim_test(
    name = "storage_test",
    deps = [
        ":match",
        ":samples",
        ":scenario",
        "//sim/catalog",
        "//sim/engine:result",
        "//tests/support:allocations",
    ],
)
