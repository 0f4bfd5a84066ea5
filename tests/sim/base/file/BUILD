load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "file_test",
    deps = [
        "//sim/base/file",
        "@system//:absl",
    ],
)
