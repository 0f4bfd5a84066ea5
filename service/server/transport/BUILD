# Accepts connections, and passes their bytes on to gRPC.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "transport",
    visibility = [
        "//service/cli:__subpackages__",
        "//service/server:__subpackages__",
    ],
    deps = [
        "//proto:error",
        "//service/net",
        "//service/server/calls",
        "//service/server/reload",
        "//sim/base",
        "//sim/base/text",
        "@system//:crypto",
        "@system//:event",
        "@system//:nghttp2",
        "@system//:ssl",
    ],
)
