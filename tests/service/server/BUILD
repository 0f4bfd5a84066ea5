load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

lanesim_test(
    name = "server_test",
    deps = [
        "//proto:batch",
        "//service/client",
        "//service/client:remote_batch",
        "//service/client:scrape",
        "//service/client:target",
        "//service/net:address",
        "//service/server",
        "//service/server/calls:status_message",
        "//sim/batch:executor",
        "//sim/batch:plan",
        "//sim/batch:response_encoder",
        "//sim/batch:simulate",
        "//sim/catalog:builtin",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "scratch_folder",
    testonly = True,
    hdrs = ["scratch_folder.h"],
    visibility = ["//tests:__subpackages__"],
    deps = ["@system//:gtest"],
)

lanesim_test(
    name = "container_limits_test",
    deps = [
        ":scratch_folder",
        "//service/server:container_limits",
        "//sim/batch:executor",
    ],
)

lanesim_test(
    name = "log_test",
    deps = [
        "//service/server:log",
        "//service/server:log_throttle",
    ],
)

lanesim_test(
    name = "reload_test",
    deps = [
        ":scratch_folder",
        "//service/server:catalog_store",
        "@system//:absl",
    ],
)
