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
    name = "refusal",
    srcs = ["refusal.cc"],
    hdrs = ["refusal.h"],
    deps = [
        "//service/net:trailers",
        "@system//:absl",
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
        ":channel",
        ":refusal",
        ":spread",
        ":streams",
        ":target",
        "//proto:batch",
        "//service/net:byte_buffer",
        "//service/net:trailers",
        "//sim/batch:sink",
        "@system//:absl",
        "@system//:grpc",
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
        ":refusal",
        ":target",
        "//proto:battle_service_grpc",
        "//proto:catalog",
        "//service/net:byte_buffer",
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

lanesim_library(
    name = "backlog",
    srcs = ["backlog.cc"],
    hdrs = ["backlog.h"],
    deps = [
        ":stream_reader",
        "//sim/batch:extent",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "excerpt",
    srcs = ["excerpt.cc"],
    hdrs = ["excerpt.h"],
    deps = [
        ":layout",
        "//proto:batch",
        "//sim/batch:extent",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "joiner",
    srcs = ["joiner.cc"],
    hdrs = ["joiner.h"],
    deps = [
        ":excerpt",
        ":layout",
        ":stream_reader",
        "//proto:batch",
        "//proto:result",
        "//sim/batch:extent",
        "//sim/batch:response_reader",
        "//sim/batch:sink",
        "//sim/engine:limits",
        "//sim/engine:result",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "layout",
    srcs = ["layout.cc"],
    hdrs = ["layout.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//proto:batch",
        "//sim/batch:extent",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "part_sizer",
    srcs = ["part_sizer.cc"],
    hdrs = ["part_sizer.h"],
    deps = [
        ":streams",
        "//proto:batch",
    ],
)

lanesim_library(
    name = "patience",
    srcs = ["patience.cc"],
    hdrs = ["patience.h"],
    deps = [
        ":streams",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "slots",
    srcs = ["slots.cc"],
    hdrs = ["slots.h"],
    deps = [":streams"],
)

lanesim_library(
    name = "spread",
    srcs = ["spread.cc"],
    hdrs = ["spread.h"],
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":backlog",
        ":excerpt",
        ":joiner",
        ":layout",
        ":part_sizer",
        ":patience",
        ":slots",
        ":stream_reader",
        ":streams",
        "//proto:batch",
        "//sim/batch:sink",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "stream_reader",
    srcs = ["stream_reader.cc"],
    hdrs = ["stream_reader.h"],
    deps = [
        ":excerpt",
        "//proto:batch",
        "//sim/batch:extent",
        "//sim/replay:format",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "streams",
    hdrs = ["streams.h"],
    deps = [
        "//proto:batch",
        "@system//:absl",
    ],
)
