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
        "//sim/catalog:resolve",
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
    name = "scene",
    srcs = ["scene.cc"],
    hdrs = ["scene.h"],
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
        "//sim/catalog:builtin",
        "//sim/random",
        "//tests/support:random_catalog",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:gtest",
    ],
)

# A test for each rule, with numbers worked out from docs/rules.md and
# docs/mechanics.md.
lanesim_test(
    name = "rules_test",
    srcs = [
        "abilities_test.cc",
        "attacks_test.cc",
        "mechanics_test.cc",
        "orders_test.cc",
        "reactions_test.cc",
        "set_up_test.cc",
        "timers_test.cc",
    ],
    deps = [
        ":scene",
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
        ":scene",
        "//proto:batch",
        "//sim/catalog:builtin",
        "//sim/catalog:load",
        "//sim/catalog:resolve",
        "//sim/text:file",
        "//sim/text:json_reader",
        "//tests/reference:setting",
        "//tests/reference:tally",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "property_test",
    deps = [
        ":match",
        ":samples",
        ":scene",
        "//sim/engine:recorder",
        "//tests/support:shrink",
    ],
)

lanesim_test(
    name = "storage_test",
    deps = [
        ":match",
        ":samples",
        ":scene",
        "//sim/engine:result",
        "//tests/support:allocations",
    ],
)
