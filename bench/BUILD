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
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:limits",
        "//sim/engine:owner",
        "//sim/engine:result",
        "//sim/engine:setting",
        "//sim/engine:timer",
        "//sim/engine:timer_queue",
        "//sim/meta/report",
        "//sim/replay",
        "//sim/run/bots",
        "@system//:absl",
        "@system//:benchmark",
        "@system//:protobuf",
    ],
)

lanesim_binary(
    name = "measure",
    srcs = ["measure.cc"],
    deps = [
        ":measure_engine",
        ":measure_service",
        ":require",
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
        "//sim/batch",
        "@system//:absl",
    ],
)

lanesim_binary(
    name = "reference_time",
    srcs = ["reference_time.cc"],
    deps = [
        ":baselines",
        ":require",
        ":stopwatch",
        ":workload",
        "//tests/reference:battle",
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
        "//sim/batch",
        "//sim/catalog",
    ],
)

filegroup(
    name = "report",
    srcs = glob(["report/*.py"]),
)

filegroup(
    name = "service",
    srcs = glob(["service/*.py"]),
)

lanesim_library(
    name = "require",
    hdrs = ["require.h"],
    deps = [
        "@system//:absl",
    ],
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
        "//sim/base/file",
        "//sim/base/json",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:recorder",
        "//sim/engine:result",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "floor",
    srcs = ["floor.cc"],
    hdrs = ["floor.h"],
    deps = [
        "//sim/engine:limits",
    ],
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
        "//sim/batch",
        "//sim/catalog",
        "//tests/reference:battle",
        "//tests/reference:owner",
        "//tests/reference:set_up",
        "//tests/reference:setting",
        "//tests/reference:stats",
    ],
)

lanesim_library(
    name = "measure_engine",
    srcs = ["measure_engine.cc"],
    hdrs = ["measure_engine.h"],
    deps = [
        ":baselines",
        ":require",
        ":stopwatch",
        ":workload",
        "//sim/batch",
        "//tests/reference:battle",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "server_process",
    srcs = ["server_process.cc"],
    hdrs = ["server_process.h"],
    deps = [
        ":require",
    ],
)

lanesim_library(
    name = "measure_service",
    srcs = ["measure_service.cc"],
    hdrs = ["measure_service.h"],
    deps = [
        ":baselines",
        ":require",
        ":server_process",
        ":stopwatch",
        ":workload",
        "//service/server",
        "//sim/catalog",
        "//sim/engine:setting",
        "//tests/reference:battle",
        "//tests/support:unary_client",
        "@system//:absl",
    ],
)
