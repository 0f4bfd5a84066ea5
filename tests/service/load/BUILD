load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "generator_test",
    deps = [
        "//service/cli/print",
        "//service/load",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "messages_test",
    deps = [
        "//proto:batch",
        "//proto:battle_service",
        "//service/load",
        "@system//:absl",
    ],
)
