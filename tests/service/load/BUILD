load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "generator_test",
    deps = [
        "//proto:error",
        "//service/cli/print",
        "//service/load",
        "//sim/base/text",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "messages_test",
    deps = [
        "//proto:batch",
        "//proto:battle_service",
        "//service/load",
        "//sim/base/text",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "players_test",
    deps = [
        "//proto:run",
        "//proto:run_service",
        "//service/load",
        "//sim/catalog",
        "//sim/run",
        "@system//:absl",
    ],
)
