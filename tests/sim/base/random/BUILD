load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "random_test",
    deps = [
        "//sim/base/random",
    ],
)
