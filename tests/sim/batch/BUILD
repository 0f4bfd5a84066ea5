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
        "own_rules_test.cc",
        "plan_test.cc",
        "response_test.cc",
        "reuse_test.cc",
        "signature_test.cc",
        "stream_test.cc",
    ],
    deps = [
        ":fixtures",
        "//proto:batch",
        "//sim/base/fiber",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:draws",
        "//tests/support:random_catalog",
        "//tests/support:random_inputs",
        "//tests/support:simulate",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "fixtures",
    hdrs = ["fixtures.h"],
    deps = [
        "//proto:batch",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:result",
        "//sim/replay",
        "//tests/support:manual_executor",
        "//tests/support:random_inputs",
        "@system//:absl",
        "@system//:gtest",
        "@system//:protobuf",
    ],
)
