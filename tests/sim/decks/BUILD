load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "read_test",
    deps = [
        "//sim/catalog",
        "//sim/decks",
        "@system//:absl",
        "@system//:zlib",
    ],
)
