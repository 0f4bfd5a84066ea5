load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

lanesim_test(
    name = "calls_test",
    srcs = [
        "admission_test.cc",
        "call_test.cc",
        "fair_pool_test.cc",
        "request_scan_test.cc",
        "triage_test.cc",
        "turns_test.cc",
    ],
    deps = [
        ":call_harness",
        "//proto:batch",
        "//proto:battle_service",
        "//proto:odds",
        "//proto:run_service",
        "//proto:verify",
        "//service/net",
        "//service/server/calls",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/catalog",
        "//sim/replay",
        "//tests/sim/batch:fixtures",
        "//tests/support:manual_executor",
        "@system//:absl",
        "@system//:prometheus",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "wire_test",
    srcs = [
        "failure_test.cc",
        "message_gzip_test.cc",
    ],
    deps = [
        "//proto:error",
        "//service/net",
        "//service/server/calls",
        "//sim/base/fiber",
        "//sim/base/text",
        "@system//:absl",
    ],
)

lanesim_test(
    name = "race_test",
    deps = [
        ":call_harness",
        "//proto:batch",
        "//proto:odds",
        "//sim/base/random",
        "//sim/batch",
        "//sim/catalog",
        "//tests/sim/batch:fixtures",
        "//tests/support:simulate",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "call_harness",
    hdrs = ["call_harness.h"],
    deps = [
        "//service/server/calls",
        "//sim/batch",
        "//sim/catalog",
        "@system//:absl",
        "@system//:prometheus",
    ],
)
