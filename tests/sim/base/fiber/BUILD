load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "fiber_test",
    deps = [
        "//sim/base/fiber",
    ],
)
