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
        ":metrics",
        ":options",
        ":read_request",
        ":status_message",
        "//proto:battle_service_grpc",
        "//service/net:trailers",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:response_encoder",
        "//sim/catalog",
        "//sim/engine:inputs",
        "@system//:absl",
        "@system//:grpc",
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
        "//proto:batch",
        "//sim/batch:limits",
        "//sim/engine:limits",
        "@system//:absl",
        "@system//:protobuf",
    ],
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
