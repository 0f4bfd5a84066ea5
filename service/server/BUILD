# Starts and stops the server, with its ports, its log and its metrics page.

load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_package")

lanesim_package(
    name = "server",
    # These include gRPC, whose headers are slow to read.
    groups = [[
        "grpc_port.cc",
        "keep_awake.cc",
        "reflection_v1.cc",
        "server.cc",
    ]],
    visibility = [
        "//service/cli:__subpackages__",
        "//service/server:__subpackages__",
    ],
    deps = [
        ":built_in_descriptors",  # No file includes it.
        "//proto:error",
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

# gRPC has no descriptors of these, which reflection must have before a tool such
# as grpcurl can use them. Linking the generated code registers them.
BUILT_IN_PROTOS = [
    "google/rpc/error_details",
    "grpc/health/v1/health",
    "grpc/reflection/v1/reflection",
]

lanesim_library(
    name = "built_in_descriptors",
    srcs = [":built_in_sources"],
    includes = ["."],
    deps = ["@system//:protobuf"],
    alwayslink = True,
)

genrule(
    name = "built_in_sources",
    srcs = ["google/rpc/error_details.proto"],
    outs = [proto + suffix for proto in BUILT_IN_PROTOS for suffix in [
        ".pb.cc",
        ".pb.h",
    ]],
    cmd = "protoc -I/usr/share/grpc-proto -Iservice/server --cpp_out=$(RULEDIR) " +
          " ".join([proto + ".proto" for proto in BUILT_IN_PROTOS]),
)
