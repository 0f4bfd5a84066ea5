load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "load_test",
    deps = [
        "//service/cli:load_summary",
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
