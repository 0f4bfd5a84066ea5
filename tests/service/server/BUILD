load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

lanesim_test(
    name = "server_test",
    deps = [
        "//proto:batch",
        "//service/client",
        "//service/load",
        "//service/net",
        "//service/server",
        "//sim/batch",
        "//sim/catalog",
        "//tests/support:simulate",
        "//tests/support:unary_client",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "scratch_folder",
    testonly = True,
    hdrs = ["scratch_folder.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "@system//:gtest",
    ],
)

lanesim_test(
    name = "container_limits_test",
    deps = [
        ":scratch_folder",
        "//service/host",
        "//service/server",
        "//sim/batch",
    ],
)

lanesim_test(
    name = "log_test",
    deps = [
        "//service/server",
    ],
)

lanesim_test(
    name = "reload_test",
    deps = [
        ":scratch_folder",
        "//service/server/reload",
        "@system//:absl",
    ],
)
