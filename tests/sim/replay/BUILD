load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "replay_test",
    size = "medium",
    srcs = [
        "fixtures.h",
        "mechanics_test.cc",
        "record_test.cc",
        "tactics_test.cc",
        "verify_test.cc",
    ],
    data = ["//tests/data/replays"],
    deps = [
        "//proto:batch",
        "//proto:replay",
        "//sim/base/file",
        "//sim/base/random",
        "//sim/batch",
        "//sim/catalog",
        "//sim/replay",
        "//tests/sim/engine:match",
        "//tests/sim/engine:samples",
        "//tests/support:random_inputs",
        "//tests/support:simulate",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
