# Starts and stops the server, with its ports, its log and its metrics page.

load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_package")

lanesim_package(
    name = "server",
    # These include gRPC, whose headers are slow to read.
    groups = [[
        "grpc_port.cc",
        "keep_awake.cc",
        "server.cc",
    ]],
    visibility = [
        "//service/cli:__subpackages__",
        "//service/server:__subpackages__",
    ],
    deps = [
        ":health_descriptor",  # No file includes it.
        "//service/net",
        "//service/server/calls",
        "//service/server/reload",
        "//service/server/transport",
        "//sim/base",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:inputs",
        "@system//:grpc",
        "@system//:grpc_reflection",
        "@system//:microhttpd",
        "@system//:prometheus",
        "@system//:rapidjson",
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
