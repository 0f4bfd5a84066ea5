load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//tests:__subpackages__"])

lanesim_library(
    name = "client",
    srcs = ["client.cc"],
    hdrs = ["client.h"],
    visibility = [
        "//bench:__pkg__",
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":channel",
        ":target",
        "//proto:batch",
        "//proto:battle_service_grpc",
        "//service/net:address",
        "//service/net:trailers",
        "@system//:absl",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "channel",
    hdrs = ["channel.h"],
    deps = [
        ":target",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "remote_batch",
    srcs = ["remote_batch.cc"],
    hdrs = ["remote_batch.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":client",
        ":splitter",
        "//proto:batch",
        "//sim/batch:response_reader",
        "//sim/batch:sink",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "splitter",
    srcs = ["splitter.cc"],
    hdrs = ["splitter.h"],
    deps = [
        "//proto:batch",
        "//sim/batch:sink",
        "//sim/engine:limits",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "scrape",
    srcs = ["scrape.cc"],
    hdrs = ["scrape.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//service/net:address",
        "@system//:absl",
        "@system//:civetweb",
    ],
)

lanesim_library(
    name = "histogram",
    srcs = ["histogram.cc"],
    hdrs = ["histogram.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
)

lanesim_library(
    name = "load",
    srcs = ["load.cc"],
    hdrs = ["load.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":histogram",
        ":load_target",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "load_connection",
    srcs = ["load_connection.cc"],
    hdrs = ["load_connection.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":channel",
        ":load_messages",
        ":load_target",
        ":target",
        "//proto:battle_service_grpc",
        "//proto:catalog",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "load_messages",
    srcs = ["load_messages.cc"],
    hdrs = ["load_messages.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//proto:batch",
        "//proto:battle_service",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "load_target",
    hdrs = ["load_target.h"],
    deps = [
        ":histogram",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "target",
    srcs = ["target.cc"],
    hdrs = ["target.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":tls",
        "//service/net:address",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "tls",
    srcs = ["tls.cc"],
    hdrs = ["tls.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:crypto",
    ],
)
