load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

lanesim_test(
    name = "run_test",
    size = "medium",
    srcs = [
        "account_test.cc",
        "bots_test.cc",
        "day_test.cc",
        "ghost_view_test.cc",
        "growth_test.cc",
        "property_test.cc",
        "reasons_test.cc",
        "schedules_test.cc",
        "trials_test.cc",
    ],
    deps = [
        ":test_run",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/meta/report",
        "//sim/run",
        "//sim/run/bots",
        "//tests/support:manual_executor",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "situational_test",
    deps = [
        "//sim/base/fiber",
        "//sim/catalog",
        "//sim/decks",
        "//sim/run",
        "//sim/run/bots",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "season_test",
    size = "medium",
    data = ["//examples:season"],
    tags = ["many_battles"],
    deps = [
        "//sim/catalog",
        "//sim/catalog/tables",
        "//sim/run",
        "//sim/run/bots",
    ],
)

# This plays thousands of runs, which takes too long under the sanitizers.
lanesim_test(
    name = "scale_test",
    size = "medium",
    tags = ["many_battles"],
    deps = [
        ":test_run",
        "//sim/batch",
        "//sim/catalog",
        "//sim/run/bots",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "test_run",
    testonly = True,
    srcs = ["test_run.cc"],
    hdrs = ["test_run.h"],
    deps = [
        "//proto:run",
        "//sim/catalog",
        "//sim/decks",
        "//sim/run",
        "@system//:absl",
        "@system//:gtest",
    ],
)
