load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

lanesim_test(
    name = "batch_test",
    srcs = [
        "fiber_test.cc",
        "job_test.cc",
        "plan_test.cc",
        "response_test.cc",
        "signature_test.cc",
        "stream_test.cc",
    ],
    deps = [
        ":fixtures",
        "//proto:batch",
        "//sim/batch:executor",
        "//sim/batch:extent",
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
        "//sim/batch:stream_encoder",
        "//sim/catalog:builtin",
        "//sim/engine:battle",
        "//sim/fiber",
        "//sim/fiber:append",
        "//sim/fiber:borrowed",
        "//sim/fiber:pause",
        "//sim/random",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "fixtures",
    hdrs = ["fixtures.h"],
    deps = [
        "//proto:batch",
        "//sim/batch:executor",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "//sim/batch:sink",
        "//sim/catalog:builtin",
        "//sim/engine:result",
        "//sim/random",
        "//sim/replay:result_enums",
        "//tests/support:manual_executor",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
