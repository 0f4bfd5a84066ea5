# A call's life: admission, reading the request, the work and the response.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "calls",
    # This includes gRPC, whose headers are slow to read.
    groups = [["services.cc"]],
    visibility = [
        "//service/cli:__subpackages__",
        "//service/server:__subpackages__",
    ],
    deps = [
        "//proto:account_service",
        "//proto:account_service_grpc",
        "//proto:batch",
        "//proto:battle_service",
        "//proto:battle_service_grpc",
        "//proto:error",
        "//proto:odds",
        "//proto:replay",
        "//proto:result",
        "//proto:run_service",
        "//proto:run_service_grpc",
        "//proto:verify",
        "//service/net",
        "//sim/base",
        "//sim/base/compat",
        "//sim/base/fiber",
        "//sim/base/text",
        "//sim/base/wire",
        "//sim/batch",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:result",
        "//sim/meta/report",
        "//sim/odds",
        "//sim/replay",
        "//sim/run",
        "//sim/run/accounts",
        "//sim/run/bots",
        "@system//:grpc",
        "@system//:isal",
        "@system//:prometheus",
        "@system//:zlib",
    ],
)
