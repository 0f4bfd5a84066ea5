load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "request_filter_test",
    deps = [
        "//service/server/calls",
        "//service/server/transport",
        "@system//:absl",
    ],
)
