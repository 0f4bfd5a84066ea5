load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//bench:__pkg__",
    "//service:__subpackages__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "server",
    srcs = ["server.cc"],
    hdrs = ["server.h"],
    deps = [
        ":call_log",
        ":container_limits",
        ":grpc_port",
        ":health_descriptor",
        ":metrics_page",
        ":options",
        ":process_metrics",
        ":relay_log",
        ":supplies",
        "//service/server/calls:backend",
        "//service/server/calls:battle_service",
        "//service/server/calls:run_service",
        "//sim/batch:executor",
        "//sim/batch:thread_executor",
        "//sim/catalog",
        "@system//:absl",
        "@system//:grpc",
        "@system//:prometheus",
    ],
)

lanesim_library(
    name = "options",
    hdrs = ["options.h"],
    deps = ["//service/server/calls:call_options"],
)

lanesim_library(
    name = "build_info",
    hdrs = ["build_info.h"],
)

lanesim_library(
    name = "metrics_page",
    srcs = ["metrics_page.cc"],
    hdrs = ["metrics_page.h"],
    deps = [
        ":listen_socket",
        "//service/net:owned",
        "//service/server/calls:series",
        "@system//:absl",
        "@system//:microhttpd",
        "@system//:prometheus",
    ],
)

lanesim_library(
    name = "listen_socket",
    srcs = ["listen_socket.cc"],
    hdrs = ["listen_socket.h"],
    deps = [
        "//service/net:address",
        "//service/net:descriptor",
        "//service/net:owned",
        "@system//:absl",
    ],
)

# gRPC serves health without its descriptor, which reflection must have before a
# tool such as grpcurl can call it. Linking the generated code registers it.
lanesim_library(
    name = "health_descriptor",
    srcs = [":health_source"],
    includes = ["."],
    deps = ["@system//:protobuf"],
    alwayslink = True,
)

genrule(
    name = "health_source",
    outs = [
        "grpc/health/v1/health.pb.cc",
        "grpc/health/v1/health.pb.h",
    ],
    cmd = "protoc -I/usr/share/grpc-proto --cpp_out=$(RULEDIR) grpc/health/v1/health.proto",
)

lanesim_library(
    name = "container_limits",
    srcs = ["container_limits.cc"],
    hdrs = ["container_limits.h"],
    deps = [
        "//sim/batch:executor",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "call_log",
    srcs = ["call_log.cc"],
    hdrs = ["call_log.h"],
    deps = [
        ":log",
        ":log_throttle",
        "//service/server/calls:backend",
        "//service/server/calls:tier",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_folder",
    srcs = ["catalog_folder.cc"],
    hdrs = ["catalog_folder.h"],
    deps = [
        ":files",
        "//sim/catalog:load",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_store",
    srcs = ["catalog_store.cc"],
    hdrs = ["catalog_store.h"],
    deps = [
        ":catalog_bases",
        ":catalog_folder",
        ":files",
        ":store",
        "//service/server/calls:catalog_set",
        "//sim/catalog",
        "//sim/catalog:load",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "files",
    srcs = ["files.cc"],
    hdrs = ["files.h"],
    deps = [
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "grpc_port",
    srcs = ["grpc_port.cc"],
    hdrs = ["grpc_port.h"],
    deps = [
        ":container_limits",
        ":keep_awake",
        ":listen_socket",
        ":metrics_page",
        ":options",
        ":relay_log",
        ":tls_store",
        "//service/net:descriptor",
        "//service/server/calls:method",
        "//service/server/transport:receive_budget",
        "//service/server/transport:relay",
        "//service/server/transport:request_filter",
        "@system//:absl",
        "@system//:grpc",
        "@system//:grpc_reflection",
    ],
)

lanesim_library(
    name = "library_log",
    srcs = ["library_log.cc"],
    hdrs = ["library_log.h"],
    deps = [
        ":log",
        ":log_throttle",
        "@system//:absl",
        "@system//:grpc",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "log",
    srcs = ["log.cc"],
    hdrs = ["log.h"],
    deps = [
        "//sim/text:quote",
        "@system//:absl",
        "@system//:rapidjson",
    ],
)

lanesim_library(
    name = "log_throttle",
    hdrs = ["log_throttle.h"],
    deps = [
        ":log",
    ],
)

lanesim_library(
    name = "process_metrics",
    srcs = ["process_metrics.cc"],
    hdrs = ["process_metrics.h"],
    deps = [
        ":build_info",
        ":supplies",
        "//service/server/calls:series",
        "//sim/engine:inputs",
        "@system//:prometheus",
    ],
)

lanesim_library(
    name = "store",
    hdrs = ["store.h"],
    deps = [
        ":files",
        ":writer_watch",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "supplies",
    srcs = ["supplies.cc"],
    hdrs = ["supplies.h"],
    deps = [
        ":catalog_store",
        ":log",
        ":tls_store",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "tls_keys",
    srcs = ["tls_keys.cc"],
    hdrs = ["tls_keys.h"],
    deps = [
        ":files",
        "//service/net:owned",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:crypto",
        "@system//:ssl",
    ],
)

lanesim_library(
    name = "tls_store",
    srcs = ["tls_store.cc"],
    hdrs = ["tls_store.h"],
    deps = [
        ":files",
        ":store",
        ":tls_keys",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_bases",
    srcs = ["catalog_bases.cc"],
    hdrs = ["catalog_bases.h"],
    deps = [
        ":files",
        "//sim/catalog:draft",
        "//sim/catalog:load",
        "//sim/catalog:parse",
        "//sim/sheets:read",
        "//sim/tables:load",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "writer_watch",
    srcs = ["writer_watch.cc"],
    hdrs = ["writer_watch.h"],
    deps = [
        "//service/net:descriptor",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "keep_awake",
    srcs = ["keep_awake.cc"],
    hdrs = ["keep_awake.h"],
    deps = [
        "//service/net:byte_buffer",
        "@system//:absl",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "relay_log",
    srcs = ["relay_log.cc"],
    hdrs = ["relay_log.h"],
    deps = [
        ":log",
        ":log_throttle",
        "//service/server/calls:series",
        "//service/server/transport:request_filter",
        "@system//:prometheus",
    ],
)
