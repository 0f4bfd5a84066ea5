load("//tools/build_defs:cc.bzl", "lanesim_test")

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
