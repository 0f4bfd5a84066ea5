load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "batch_test",
    srcs = [
        "fixtures.h",
        "job_test.cc",
        "plan_test.cc",
        "response_test.cc",
        "signature_test.cc",
    ],
    deps = [
        "//proto:batch",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:ledger",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "//sim/batch:response_encoder",
        "//sim/batch:response_reader",
        "//sim/batch:signature",
        "//sim/batch:simulate",
        "//sim/batch:sink",
        "//sim/batch:slice",
        "//sim/catalog:builtin",
        "//sim/engine:battle",
        "//sim/engine:result",
        "//sim/replay:result_enums",
        "//tests/support:random",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
