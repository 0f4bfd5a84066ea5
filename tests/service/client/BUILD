load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "load_test",
    deps = [
        "//service/cli/print:load_summary",
        "//service/client:histogram",
        "//service/client:load",
        "//service/client:load_target",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "load_messages_test",
    deps = [
        "//proto:batch",
        "//proto:battle_service",
        "//service/client:load_messages",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "spread_test",
    srcs = [
        "fake_servers.h",
        "spread_test.cc",
    ],
    deps = [
        "//proto:batch",
        "//service/client:layout",
        "//service/client:spread",
        "//service/client:streams",
        "//sim/batch:executor",
        "//sim/batch:extent",
        "//sim/batch:job",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "//sim/batch:response_encoder",
        "//sim/batch:sink",
        "//sim/batch:stream_encoder",
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/catalog:load",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
