load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

lanesim_test(
    name = "meta_test",
    size = "medium",
    srcs = [
        "known_results_test.cc",
        "par_test.cc",
        "report_test.cc",
        "sampling_test.cc",
        "statistics_test.cc",
        "verdict_test.cc",
        "what_if_test.cc",
    ],
    data = ["//examples:season"],
    deps = [
        ":test_ladders",
        "//sim/base/random",
        "//sim/catalog",
        "//sim/catalog/tables",
        "//sim/decks",
        "//sim/engine:limits",
        "//sim/meta",
        "//sim/meta/report",
        "//sim/meta/stats",
        "//sim/meta/what_if",
        "//sim/replay",
        "//tests/support:random_catalog",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "criteria_test",
    deps = [
        ":test_ladders",
        "//sim/base/random",
        "//sim/catalog",
        "//sim/meta",
        "//sim/meta/stats",
        "//sim/meta/what_if",
        "//sim/run/bots",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "entry_trials_test",
    deps = [
        ":test_ladders",
        "//sim/decks",
        "//sim/meta",
        "//sim/meta/what_if",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "ability_firing_test",
    deps = [
        ":test_ladders",
        "//sim/catalog",
        "//sim/describe",
        "//sim/meta",
        "//sim/meta/report",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "tactics_test",
    deps = [
        ":test_ladders",
        "//sim/catalog",
        "//sim/meta",
        "//sim/meta/balance",
        "//sim/meta/report",
    ],
)

lanesim_test(
    name = "allowance_test",
    deps = [
        "//sim/base/random",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/meta/exploits",
        "//sim/run",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "flips_test",
    deps = [
        "//sim/catalog",
        "//sim/decks",
        "//sim/meta",
        "//sim/meta/what_if",
        "//sim/odds",
        "//tests/support:deck_fixtures",
        "@system//:absl",
    ],
)

# These two measure error rates over many ladders, which takes too long under
# the sanitizers.
lanesim_test(
    name = "planted_test",
    size = "medium",
    tags = ["many_battles"],
    deps = [
        ":test_ladders",
        "//sim/base/random",
        "//sim/meta/what_if",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "ghosts_test",
    size = "medium",
    tags = ["many_battles"],
    deps = [
        ":test_ladders",
        "//sim/base/random",
        "//sim/batch",
        "//sim/catalog",
        "//sim/meta",
        "//sim/meta/report",
        "//sim/run/bots",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "test_ladders",
    testonly = True,
    srcs = ["test_ladders.cc"],
    hdrs = ["test_ladders.h"],
    deps = [
        "//proto:meta",
        "//proto:meta_part",
        "//sim/base/random",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/meta",
        "//sim/meta/report",
        "@system//:absl",
        "@system//:gtest",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "match_log_test",
    deps = [
        "//sim/catalog",
        "//sim/meta/matches",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "balance_test",
    size = "medium",
    srcs = [
        "goals_test.cc",
        "solver_test.cc",
    ],
    deps = [
        ":test_ladders",
        "//sim/catalog",
        "//sim/meta/balance",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "example_patch_test",
    size = "medium",
    data = ["//examples:balance"],
    tags = ["many_battles"],
    deps = [
        "//sim/batch",
        "//sim/catalog",
        "//sim/meta/balance",
        "@system//:absl",
    ],
)
