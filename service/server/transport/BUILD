load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//service/server:__pkg__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "relay",
    srcs = ["relay.cc"],
    hdrs = ["relay.h"],
    deps = [
        ":connection",
        ":event",
        ":receive_budget",
        ":relay_options",
        "//service/net:descriptor",
        "//service/net:owned",
        "//service/server:listen_socket",
        "@system//:absl",
        "@system//:event",
    ],
)

lanesim_library(
    name = "relay_options",
    hdrs = ["relay_options.h"],
    deps = [
        ":receive_budget",
        ":request_filter",
        "//service/net:descriptor",
        "//service/server:tls_store",
    ],
)

lanesim_library(
    name = "connection",
    srcs = ["connection.cc"],
    hdrs = ["connection.h"],
    deps = [
        ":event",
        ":receive_budget",
        ":relay_options",
        ":request_filter",
        ":socket",
        "//service/net:descriptor",
        "@system//:event",
    ],
)

lanesim_library(
    name = "event",
    hdrs = ["event.h"],
    deps = [
        "//service/net:owned",
        "@system//:event",
    ],
)

lanesim_library(
    name = "socket",
    srcs = ["socket.cc"],
    hdrs = ["socket.h"],
    deps = [
        "//service/net:descriptor",
        "//service/net:owned",
        "//service/server:tls_store",
        "@system//:crypto",
        "@system//:ssl",
    ],
)

lanesim_library(
    name = "request_filter",
    srcs = ["request_filter.cc"],
    hdrs = ["request_filter.h"],
    deps = [
        ":fair_share",
        ":header_reader",
        ":http2",
        ":receive_budget",
        "//service/net:trailers",
        "//service/server/calls:retry_delay",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "receive_budget",
    hdrs = ["receive_budget.h"],
    deps = [
        ":fair_share",
    ],
)

lanesim_library(
    name = "http2",
    srcs = ["http2.cc"],
    hdrs = ["http2.h"],
)

lanesim_library(
    name = "fair_share",
    srcs = ["fair_share.cc"],
    hdrs = ["fair_share.h"],
)

lanesim_library(
    name = "header_reader",
    srcs = ["header_reader.cc"],
    hdrs = ["header_reader.h"],
    deps = [
        ":http2",
        "//service/net:owned",
        "@system//:nghttp2",
    ],
)
