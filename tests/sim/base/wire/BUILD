load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "wire_test",
    deps = [
        "//sim/base/wire",
        "@system//:protobuf",
    ],
)
