# Parses the command line, and defines the flags that commands share.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "flags",
    light = True,
    visibility = ["//service/cli:__subpackages__"],
    deps = [
        "//proto:battle",
        "//proto:estimate",
        "//proto:meta_part",
        "//proto:run_service",
        "//service/cli/files",
        "//service/cli/io",
        "//service/client",
        "//service/host",
        "//service/net",
        "//service/server",
        "//sim/base",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/catalog/tables",
        "//sim/decks",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/meta",
        "//sim/run/bots",
        "@system//:cli11",
    ],
)
