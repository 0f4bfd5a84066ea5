load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "text_test",
    srcs = [
        "encoding_test.cc",
        "field_error_test.cc",
        "text_test.cc",
    ],
    deps = [
        "//sim/base/text",
        "@system//:absl",
    ],
)
