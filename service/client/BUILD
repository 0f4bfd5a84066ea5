# Calls servers, and resumes the streams that break.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "client",
    # These include gRPC, whose headers are slow to read.
    groups = [[
        "grpc_transport.cc",
        "retry_advice.cc",
    ]],
    visibility = [
        "//service/cli:__subpackages__",
        "//service/load:__pkg__",
    ],
    deps = [
        "//proto:batch",
        "//proto:battle_service",
        "//proto:error",
        "//proto:result",
        "//proto:run_service",
        "//service/net",
        "//sim/base",
        "//sim/base/compat",
        "//sim/base/file",
        "//sim/base/text",
        "//sim/base/wire",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:result",
        "//sim/replay",
        "@system//:crypto",
        "@system//:grpc",
    ],
)
