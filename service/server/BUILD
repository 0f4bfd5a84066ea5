load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//tests:__subpackages__"])

lanesim_library(
    name = "server",
    srcs = ["server.cc"],
    hdrs = ["server.h"],
    visibility = [
        "//bench:__pkg__",
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":battle_service",
        ":health_descriptor",
        ":listen_address",
        ":metrics",
        ":metrics_page",
        ":options",
        "//service/net:address",
        "//sim/batch:executor",
        "//sim/catalog",
        "@system//:absl",
        "@system//:grpc",
        "@system//:grpc_reflection",
    ],
)

lanesim_library(
    name = "options",
    hdrs = ["options.h"],
    visibility = [
        "//bench:__pkg__",
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = ["//sim/batch:limits"],
)

lanesim_library(
    name = "build_info",
    hdrs = ["build_info.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
)

lanesim_library(
    name = "battle_service",
    srcs = ["battle_service.cc"],
    hdrs = ["battle_service.h"],
    deps = [
        ":handler",
        ":status_message",
        "//proto:battle_service_grpc",
        "//service/net:trailers",
        "//sim/batch:job",
        "//sim/engine:inputs",
        "@system//:absl",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "handler",
    srcs = ["handler.cc"],
    hdrs = ["handler.h"],
    deps = [
        ":metrics",
        ":options",
        ":read_request",
        ":simulate_encoder",
        "//proto:verify",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:response_encoder",
        "//sim/catalog",
        "//sim/replay:verify",
        "@system//:absl",
    ],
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
    name = "read_request",
    srcs = ["read_request.cc"],
    hdrs = ["read_request.h"],
    deps = [
        ":options",
        ":screen",
        "//proto:batch",
        "//proto:battle_service",
        "//proto:replay",
        "//proto:verify",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "//sim/catalog",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "screen",
    srcs = ["screen.cc"],
    hdrs = ["screen.h"],
    visibility = [
        "//service/cli:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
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
    name = "wire",
    hdrs = ["wire.h"],
    deps = ["@system//:protobuf"],
)

lanesim_library(
    name = "metrics",
    srcs = ["metrics.cc"],
    hdrs = ["metrics.h"],
    deps = [
        ":build_info",
        "//sim/batch:sink",
        "//sim/engine:inputs",
        "@system//:absl",
        "@system//:prometheus",
    ],
)

lanesim_library(
    name = "metrics_page",
    srcs = ["metrics_page.cc"],
    hdrs = ["metrics_page.h"],
    deps = [
        ":listen_address",
        "//service/net:address",
        "@system//:absl",
        "@system//:civetweb",
        "@system//:prometheus",
    ],
)

lanesim_library(
    name = "listen_address",
    srcs = ["listen_address.cc"],
    hdrs = ["listen_address.h"],
    deps = [
        "//service/net:address",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "status_message",
    hdrs = ["status_message.h"],
)

# gRPC serves health without its descriptor, which reflection must have before a
# tool such as grpcurl can call it. Linking the generated code registers it.
lanesim_library(
    name = "health_descriptor",
    srcs = [":health_source"],
    includes = ["."],
    deps = ["@system//:protobuf"],
    alwayslink = True,
)

genrule(
    name = "health_source",
    outs = [
        "grpc/health/v1/health.pb.cc",
        "grpc/health/v1/health.pb.h",
    ],
    cmd = "protoc -I/usr/share/grpc-proto --cpp_out=$(RULEDIR) grpc/health/v1/health.proto",
)
