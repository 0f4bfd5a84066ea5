load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "read_test",
    deps = [
        "//sim/catalog:builtin",
        "//sim/decks:read",
        "//sim/explain:notation",
        "@system//:absl",
        "@system//:zlib",
    ],
)
