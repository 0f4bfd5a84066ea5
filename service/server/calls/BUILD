load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//bench:__pkg__",
    "//service:__subpackages__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "admission",
    srcs = ["admission.cc"],
    hdrs = ["admission.h"],
    deps = [
        ":call_options",
        ":metrics",
        ":retry_delay",
        ":tier",
        ":trailer",
        "//service/net:trailers",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "backend",
    hdrs = ["backend.h"],
    deps = [
        ":admission",
        ":call_options",
        ":catalog_set",
        ":metrics",
        ":tier",
        "//sim/batch:executor",
        "@system//:absl",
        "@system//:prometheus",
    ],
)

lanesim_library(
    name = "battle_service",
    srcs = ["battle_service.cc"],
    hdrs = ["battle_service.h"],
    deps = [
        ":backend",
        ":exchange",
        ":method",
        ":unary_exchange",
        "//proto:battle_service_grpc",
        "//service/net:byte_buffer",
        "@system//:absl",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "call",
    srcs = ["call.cc"],
    hdrs = ["call.h"],
    deps = [
        ":admission",
        ":backend",
        ":handler",
        ":method",
        ":outline",
        ":tier",
        ":trailer",
        "//service/net:trailers",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:ledger",
        "//sim/batch:plan",
        "//sim/batch:sink",
        "//sim/batch:stream_encoder",
        "//sim/fiber",
        "//sim/fiber:borrowed",
        "//sim/fiber:pause",
        "//sim/replay:format",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "call_options",
    hdrs = ["call_options.h"],
    deps = ["//sim/batch:limits"],
)

lanesim_library(
    name = "catalog_set",
    srcs = ["catalog_set.cc"],
    hdrs = ["catalog_set.h"],
    deps = [
        ":per_catalog",
        "//sim/catalog",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "exchange",
    hdrs = ["exchange.h"],
    deps = [
        ":backend",
        ":call",
        ":method",
        ":status_message",
        "//service/net:byte_buffer",
        "//service/net:trailers",
        "@system//:absl",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "handler",
    srcs = ["handler.cc"],
    hdrs = ["handler.h"],
    deps = [
        ":method",
        ":request_reader",
        ":run_handler",
        ":simulate_encoder",
        ":work",
        "//proto:battle_service",
        "//sim/batch:extent",
        "//sim/batch:response_encoder",
        "//sim/catalog:resolve",
        "//sim/engine:inputs",
        "//sim/fiber:append",
        "//sim/fiber:pause",
        "//sim/replay:format",
        "//sim/replay:verify",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "method",
    hdrs = ["method.h"],
)

lanesim_library(
    name = "metrics",
    srcs = ["metrics.cc"],
    hdrs = ["metrics.h"],
    deps = [
        ":method",
        ":series",
        ":tier",
        "//sim/batch:sink",
        "@system//:absl",
        "@system//:prometheus",
    ],
)

lanesim_library(
    name = "outline",
    srcs = ["outline.cc"],
    hdrs = ["outline.h"],
    deps = [
        ":method",
        ":wire",
        "//proto:batch",
        "//proto:battle_service",
        "//sim/batch:extent",
        "//sim/batch:limits",
        "//sim/fiber:pause",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "per_catalog",
    hdrs = ["per_catalog.h"],
    deps = ["//sim/catalog"],
)

lanesim_library(
    name = "request_reader",
    srcs = ["request_reader.cc"],
    hdrs = ["request_reader.h"],
    deps = [
        ":method",
        ":outline",
        ":screen",
        "//proto:verify",
        "//sim/batch:extent",
        "//sim/batch:limits",
        "//sim/engine:limits",
        "//sim/fiber:pause",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "screen",
    srcs = ["screen.cc"],
    hdrs = ["screen.h"],
    deps = [
        ":method",
        ":wire",
        "//proto:batch",
        "//proto:battle_service",
        "//proto:replay",
        "//proto:run_service",
        "//proto:verify",
        "//sim/batch:limits",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/fiber:pause",
        "//sim/replay:format",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "series",
    hdrs = ["series.h"],
    deps = ["@system//:prometheus"],
)

lanesim_library(
    name = "simulate_encoder",
    srcs = ["simulate_encoder.cc"],
    hdrs = ["simulate_encoder.h"],
    deps = [
        "//proto:battle_service",
        "//proto:result",
        "//sim/batch:plan",
        "//sim/batch:sink",
        "//sim/engine:inputs",
        "//sim/engine:result",
        "//sim/replay:result_enums",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "status_message",
    hdrs = ["status_message.h"],
)

lanesim_library(
    name = "tier",
    hdrs = ["tier.h"],
)

lanesim_library(
    name = "wire",
    hdrs = ["wire.h"],
    deps = ["@system//:protobuf"],
)

lanesim_library(
    name = "trailer",
    hdrs = ["trailer.h"],
    deps = ["@system//:absl"],
)

lanesim_library(
    name = "run_handler",
    srcs = ["run_handler.cc"],
    hdrs = ["run_handler.h"],
    deps = [
        ":work",
        "//proto:run_service",
        "//sim/fiber:append",
        "//sim/fiber:pause",
        "//sim/meta:run_stats",
        "//sim/run",
        "//sim/run:bots",
        "//sim/run:check_state",
        "//sim/run:choices",
        "//sim/run:simulation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "run_service",
    srcs = ["run_service.cc"],
    hdrs = ["run_service.h"],
    deps = [
        ":backend",
        ":method",
        ":unary_exchange",
        "//proto:run_service_grpc",
    ],
)

lanesim_library(
    name = "unary_exchange",
    srcs = ["unary_exchange.cc"],
    hdrs = ["unary_exchange.h"],
    deps = [
        ":backend",
        ":exchange",
        ":method",
        "//service/net:byte_buffer",
        "@system//:absl",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "work",
    srcs = ["work.cc"],
    hdrs = ["work.h"],
    deps = [
        ":call_options",
        ":catalog_set",
        ":trailer",
        "//service/net:trailers",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:plan",
        "//sim/batch:sink",
        "//sim/batch:stream_encoder",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "retry_delay",
    hdrs = ["retry_delay.h"],
)
