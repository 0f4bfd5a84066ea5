load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "deck_file_test",
    deps = [
        "//sim/catalog",
        "//sim/decks",
        "@system//:absl",
        "@system//:zlib",
    ],
)

lanesim_test(
    name = "lane_limit_test",
    deps = [
        "//sim/catalog",
        "//sim/decks",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "notation_test",
    deps = [
        "//sim/base/random",
        "//sim/catalog",
        "//sim/decks",
        "//tests/support:deck_fixtures",
        "//tests/support:random_inputs",
        "@system//:absl",
    ],
)
