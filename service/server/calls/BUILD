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
        "//proto:battle_service_grpc",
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
        ":call_options",
        ":catalog_set",
        ":method",
        ":request_reader",
        ":simulate_encoder",
        ":trailer",
        "//proto:battle_service",
        "//service/net:trailers",
        "//sim/batch:extent",
        "//sim/batch:plan",
        "//sim/batch:response_encoder",
        "//sim/batch:sink",
        "//sim/batch:stream_encoder",
        "//sim/catalog:resolve",
        "//sim/engine:inputs",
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
        "@system//:protobuf",
    ],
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
        "//proto:verify",
        "//sim/batch:limits",
        "//sim/engine:inputs",
        "//sim/engine:limits",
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
