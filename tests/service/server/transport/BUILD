load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "request_filter_test",
    deps = [
        "//service/server/transport:http2",
        "//service/server/transport:receive_budget",
        "//service/server/transport:request_filter",
        "@system//:absl",
    ],
)
