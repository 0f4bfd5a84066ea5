load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "explain_test",
    deps = [
        "//proto:battle",
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/catalog:resolve",
        "//sim/engine:battle",
        "//sim/engine:setting",
        "//sim/explain:account",
        "//sim/explain:names",
        "//sim/explain:notation",
        "//sim/explain:odds",
        "//sim/explain:orders",
        "//sim/explain:parse",
        "//sim/explain:summary",
        "//sim/random",
        "//sim/replay:studio",
        "//tests/support:random_catalog",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
