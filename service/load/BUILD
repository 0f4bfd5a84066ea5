# The load generator.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "load",
    # These include gRPC, whose headers are slow to read.
    groups = [["grpc_endpoint.cc"]],
    visibility = ["//service/cli:__subpackages__"],
    deps = [
        "//proto:batch",
        "//proto:battle",
        "//proto:battle_service",
        "//proto:battle_service_grpc",
        "//proto:catalog",
        "//proto:error",
        "//proto:run",
        "//proto:run_service",
        "//service/client",
        "//service/net",
        "//sim/base",
        "//sim/base/random",
        "//sim/base/text",
        "//sim/base/wire",
        "//sim/run",
        "//sim/run/bots",
        "@system//:event_http",
        "@system//:grpc",
    ],
)
