load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "explain_test",
    deps = [
        "//proto:battle",
        "//sim/base/random",
        "//sim/batch",
        "//sim/catalog",
        "//sim/decks",
        "//sim/describe",
        "//sim/engine:battle",
        "//sim/engine:setting",
        "//sim/replay",
        "//tests/support:random_catalog",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "schema_test",
    deps = [
        "//sim/describe",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
