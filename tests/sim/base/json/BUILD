load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "json_reader_test",
    deps = [
        "//sim/base/json",
        "//sim/base/text",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
