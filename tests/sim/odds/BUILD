load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "odds_test",
    srcs = [
        "odds_job_test.cc",
        "seed_range_test.cc",
        "stopping_rule_test.cc",
    ],
    deps = [
        "//proto:odds",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/odds",
        "//sim/replay",
        "//tests/support:deck_fixtures",
        "//tests/support:manual_executor",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
