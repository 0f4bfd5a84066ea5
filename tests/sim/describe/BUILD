load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "event_sentences_test",
    deps = [
        "//proto:replay",
        "//sim/describe",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "describe_test",
    srcs = [
        "sources_test.cc",
        "stat_breakdown_test.cc",
        "summary_test.cc",
    ],
    deps = [
        "//sim/catalog",
        "//sim/decks",
        "//sim/describe",
        "//sim/engine:battle",
        "//sim/replay",
        "//tests/support:deck_fixtures",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "schema_test",
    deps = [
        "//sim/base/text",
        "//sim/catalog",
        "//sim/describe",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
