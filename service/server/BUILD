# Starts and stops the server, with its ports, its log and its metrics page.

load("//tools/build_defs:cc.bzl", "LIGHTLY_OPTIMISED", "lanesim_library", "lanesim_package")

lanesim_package(
    name = "server",
    # These include gRPC, whose headers are slow to read.
    groups = [[
        "grpc_port.cc",
        "keep_awake.cc",
        "reflection.cc",
        "server.cc",
    ]],
    visibility = [
        "//service/cli:__subpackages__",
        "//service/server:__subpackages__",
    ],
    deps = [
        ":standard_protos",
        "//proto:error",
        "//service/host",
        "//service/net",
        "//service/server/calls",
        "//service/server/reload",
        "//service/server/transport",
        "//sim/base",
        "//sim/base/compat",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:inputs",
        "@system//:grpc",
        "@system//:microhttpd",
        "@system//:prometheus",
        "@system//:rapidjson",
    ],
)

# The C interface reports the release too, and must not link the server.
lanesim_library(
    name = "build_info",
    hdrs = ["build_info.h"],
    visibility = ["//service/bindings/c:__pkg__"],
)

# Reflection must have descriptors of these before a tool such as grpcurl can use
# them. Linking the generated code registers them.
STANDARD_PROTOS = [
    "google/rpc/error_details",
    "grpc/health/v1/health",
    "grpc/reflection/v1/reflection",
    "grpc/reflection/v1alpha/reflection",
]

lanesim_library(
    name = "standard_protos",
    srcs = [proto + ".pb.cc" for proto in STANDARD_PROTOS],
    hdrs = [proto + ".pb.h" for proto in STANDARD_PROTOS],
    copts = LIGHTLY_OPTIMISED,
    includes = ["."],
    deps = ["@system//:protobuf"],
    alwayslink = True,
)

genrule(
    name = "standard_sources",
    srcs = [proto + ".proto" for proto in STANDARD_PROTOS],
    outs = [proto + suffix for proto in STANDARD_PROTOS for suffix in [
        ".pb.cc",
        ".pb.h",
    ]],
    cmd = "$(location @system//:protoc) -Iservice/server -I$(RULEDIR) --cpp_out=code_size:$(RULEDIR) " +
          " ".join([proto + ".proto" for proto in STANDARD_PROTOS]),
    tools = ["@system//:protoc"],
)

genrule(
    name = "reflection_v1alpha",
    srcs = ["grpc/reflection/v1/reflection.proto"],
    outs = ["grpc/reflection/v1alpha/reflection.proto"],
    cmd = "sed 's/^package grpc.reflection.v1;/package grpc.reflection.v1alpha;/' $< >$@",
)

exports_files(
    [
        "grpc/health/v1/health.proto",
        "grpc/reflection/v1/reflection.proto",
    ],
    visibility = ["//tests:__pkg__"],
)
