load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

lanesim_test(
    name = "calls_test",
    srcs = [
        "call_test.cc",
        "screen_test.cc",
        "turns_test.cc",
    ],
    deps = [
        ":rig",
        "//proto:batch",
        "//proto:battle_service",
        "//proto:run_service",
        "//proto:verify",
        "//service/net:trailers",
        "//service/server/calls:call",
        "//service/server/calls:screen",
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/replay:format",
        "//tests/sim/batch:fixtures",
        "//tests/support:manual_executor",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "race_test",
    deps = [
        ":rig",
        "//proto:batch",
        "//sim/batch:job",
        "//sim/batch:simulate",
        "//sim/batch:thread_executor",
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/random",
        "//tests/sim/batch:fixtures",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "rig",
    hdrs = ["rig.h"],
    deps = [
        "//service/server/calls:backend",
        "//service/server/calls:call",
        "//service/server/calls:catalog_set",
        "//sim/batch:executor",
        "//sim/catalog:builtin",
        "@system//:absl",
        "@system//:prometheus",
    ],
)
