load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "schema_test",
    deps = [
        "//sim/describe:card",
        "//sim/describe:entries",
        "//sim/describe:phrases",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
