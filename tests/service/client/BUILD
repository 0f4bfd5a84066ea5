load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "dispatch_test",
    srcs = [
        "dispatch_test.cc",
        "fake_servers.h",
    ],
    deps = [
        "//proto:batch",
        "//service/client",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
