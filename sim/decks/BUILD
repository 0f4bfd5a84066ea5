# The one-line notation for a deck, and the reader of deck files.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "decks",
    visibility = ["//sim:above_decks"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:match_log",
        "//proto:replay",
        "//sim/base",
        "//sim/base/json",
        "//sim/base/text",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "@system//:zlib",
    ],
)
