load("//tools/build_defs:cc.bzl", "lanesim_binary", "lanesim_library")

package(default_visibility = ["//tests/bench:__pkg__"])

lanesim_binary(
    name = "micro",
    srcs = [
        "batch_benchmark.cc",
        "queue_benchmark.cc",
        "runs_benchmark.cc",
    ],
    deps = [
        ":require",
        ":workload",
        "//proto:batch",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:response_encoder",
        "//sim/batch:sink",
        "//sim/catalog:builtin",
        "//sim/catalog:resolve",
        "//sim/engine:limits",
        "//sim/engine:owner",
        "//sim/engine:result",
        "//sim/engine:setting",
        "//sim/engine:timer",
        "//sim/engine:timer_queue",
        "//sim/meta:run_stats",
        "//sim/replay:result_enums",
        "//sim/run:simulation",
        "@system//:absl",
        "@system//:benchmark",
        "@system//:protobuf",
    ],
)

lanesim_binary(
    name = "measure",
    srcs = ["measure.cc"],
    deps = [
        ":engine_turns",
        ":require",
        ":service_turns",
        ":workload",
        "@system//:absl",
    ],
)

lanesim_binary(
    name = "play",
    srcs = ["play.cc"],
    deps = [
        ":require",
        ":workload",
        "//sim/batch:executor",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "@system//:absl",
    ],
)

# The wrapped symbol is batch::Slice's constructor; the source says why.
lanesim_binary(
    name = "metered_server",
    srcs = ["metered_server.cc"],
    linkopts = ["-Wl,--wrap=_ZN7lanesim5batch5SliceC1ERKNS0_4PlanERNS0_10AssignmentERl"],
    deps = [
        ":require",
        ":stopwatch",
        "//service/server",
        "//service/server:options",
        "//sim/batch:plan",
        "//sim/batch:slice",
        "//sim/catalog:builtin",
    ],
)

filegroup(
    name = "report",
    srcs = glob(["report/*.py"]),
)

lanesim_library(
    name = "require",
    hdrs = ["require.h"],
    deps = ["@system//:absl"],
)

lanesim_library(
    name = "stopwatch",
    hdrs = ["stopwatch.h"],
)

lanesim_library(
    name = "workload",
    srcs = ["workload.cc"],
    hdrs = ["workload.h"],
    data = ["//examples:decks"],
    deps = [
        ":require",
        "//proto:batch",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "//sim/batch:sink",
        "//sim/catalog:builtin",
        "//sim/engine:battle",
        "//sim/engine:recorder",
        "//sim/engine:result",
        "//sim/text:file",
        "//sim/text:json_reader",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "floor",
    srcs = ["floor.cc"],
    hdrs = ["floor.h"],
    deps = ["//sim/engine:limits"],
)

lanesim_library(
    name = "baselines",
    srcs = ["baselines.cc"],
    hdrs = ["baselines.h"],
    deps = [
        ":floor",
        ":require",
        ":workload",
        "//proto:batch",
        "//sim/batch:response_reader",
        "//sim/batch:sink",
        "//sim/catalog:builtin",
        "//tests/reference:battle",
        "//tests/reference:owner",
        "//tests/reference:set_up",
        "//tests/reference:setting",
        "//tests/reference:stats",
    ],
)

lanesim_library(
    name = "engine_turns",
    srcs = ["engine_turns.cc"],
    hdrs = ["engine_turns.h"],
    deps = [
        ":baselines",
        ":require",
        ":stopwatch",
        ":workload",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:signature",
        "//tests/reference:battle",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "server_process",
    srcs = ["server_process.cc"],
    hdrs = ["server_process.h"],
    deps = [":require"],
)

lanesim_library(
    name = "service_turns",
    srcs = ["service_turns.cc"],
    hdrs = ["service_turns.h"],
    deps = [
        ":baselines",
        ":require",
        ":server_process",
        ":stopwatch",
        ":workload",
        "//service/client",
        "//service/server:options",
        "//sim/catalog:builtin",
        "//sim/catalog:resolve",
        "//sim/engine:set_up",
        "//sim/engine:setting",
        "//tests/reference:battle",
        "@system//:absl",
    ],
)
