load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "replay_test",
    size = "medium",
    srcs = [
        "fixtures.h",
        "mechanics_test.cc",
        "record_test.cc",
        "verify_test.cc",
    ],
    data = ["//tests/data/replays"],
    deps = [
        "//proto:batch",
        "//proto:replay",
        "//sim/batch:executor",
        "//sim/batch:simulate",
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/random",
        "//sim/replay:format",
        "//sim/replay:playback",
        "//sim/replay:read",
        "//sim/replay:studio",
        "//sim/replay:verify",
        "//sim/text:file",
        "//tests/sim/engine:match",
        "//tests/sim/engine:samples",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
