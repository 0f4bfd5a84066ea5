load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "text_test",
    deps = [
        "//sim/base/file",
        "//sim/base/text",
        "@system//:absl",
    ],
)
