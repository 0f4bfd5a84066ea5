load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//service:__subpackages__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "address",
    srcs = ["address.cc"],
    hdrs = ["address.h"],
    deps = [
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "trailers",
    hdrs = ["trailers.h"],
)

lanesim_library(
    name = "descriptor",
    hdrs = ["descriptor.h"],
)

lanesim_library(
    name = "owned",
    hdrs = ["owned.h"],
)

lanesim_library(
    name = "byte_buffer",
    hdrs = ["byte_buffer.h"],
    deps = [
        "@system//:grpc",
    ],
)
