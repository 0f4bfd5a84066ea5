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
        ":build_info",
        ":health_descriptor",
        ":listen_address",
        ":metrics_page",
        ":options",
        "//service/net:address",
        "//service/server/calls:backend",
        "//service/server/calls:battle_service",
        "//service/server/calls:metrics",
        "//service/server/calls:series",
        "//sim/batch:executor",
        "//sim/catalog",
        "//sim/engine:inputs",
        "@system//:absl",
        "@system//:grpc",
        "@system//:grpc_reflection",
        "@system//:prometheus",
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
    deps = ["//service/server/calls:call_options"],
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
