load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_batch"])

lanesim_library(
    name = "limits",
    hdrs = ["limits.h"],
)

lanesim_library(
    name = "sink",
    hdrs = ["sink.h"],
    deps = [
        "//sim/engine:result",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "unknown_fields",
    srcs = ["unknown_fields.cc"],
    hdrs = ["unknown_fields.h"],
    deps = [
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "plan",
    srcs = ["plan.cc"],
    hdrs = ["plan.h"],
    deps = [
        ":extent",
        ":limits",
        ":unknown_fields",
        "//proto:batch",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/engine:lineup",
        "//sim/engine:set_up",
        "//sim/engine:setting",
        "//sim/fiber:erase",
        "//sim/fiber:pause",
        "//sim/replay:studio",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "slice",
    srcs = ["slice.cc"],
    hdrs = ["slice.h"],
    visibility = [
        "//bench:__pkg__",
        "//tests/sim/batch:__pkg__",
    ],
    deps = [
        ":extent",
        ":plan",
        ":sink",
        "//sim/engine:battle",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/fiber:borrowed",
        "//sim/replay:take",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "ledger",
    srcs = ["ledger.cc"],
    hdrs = ["ledger.h"],
    visibility = [
        "//service/server/calls:__pkg__",
        "//tests/sim/batch:__pkg__",
    ],
    deps = [":slice"],
)

lanesim_library(
    name = "executor",
    srcs = ["executor.cc"],
    hdrs = ["executor.h"],
    deps = ["@system//:tbb"],
)

lanesim_library(
    name = "job",
    srcs = ["job.cc"],
    hdrs = ["job.h"],
    deps = [
        ":executor",
        ":ledger",
        ":plan",
        ":sink",
        ":slice",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "response_encoder",
    srcs = ["response_encoder.cc"],
    hdrs = ["response_encoder.h"],
    deps = [
        ":plan",
        ":sink",
        "//proto:batch",
        "//proto:result",
        "//sim/engine:inputs",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/fiber:append",
        "//sim/fiber:pause",
        "//sim/replay:result_enums",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "response_reader",
    srcs = ["response_reader.cc"],
    hdrs = ["response_reader.h"],
    deps = [
        ":sink",
        "//proto:batch",
        "//proto:result",
        "//sim/engine:result",
        "//sim/replay:result_enums",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "signature",
    hdrs = ["signature.h"],
    deps = [
        ":sink",
        "//sim/engine:result",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "simulate",
    srcs = ["simulate.cc"],
    hdrs = ["simulate.h"],
    deps = [
        ":executor",
        ":job",
        ":limits",
        ":plan",
        ":response_encoder",
        "//proto:batch",
        "//sim/catalog",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "extent",
    srcs = ["extent.cc"],
    hdrs = ["extent.h"],
    deps = [
        ":limits",
        "//proto:batch",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "stream_encoder",
    srcs = ["stream_encoder.cc"],
    hdrs = ["stream_encoder.h"],
    deps = [
        ":plan",
        ":response_encoder",
        ":sink",
        "//proto:batch",
        "//sim/engine:result",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "thread_executor",
    srcs = ["thread_executor.cc"],
    hdrs = ["thread_executor.h"],
    deps = [":executor"],
)
