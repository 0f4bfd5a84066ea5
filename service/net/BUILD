# The network code that the server and the clients share.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "net",
    visibility = ["//service:__subpackages__"],
    deps = [
        "//sim/base/text",
        "@system//:grpc",
    ],
)
