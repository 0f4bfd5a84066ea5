# Parsing the command line, and the flags that commands share.

load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//service/cli:__pkg__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    deps = [
        "//sim/text:number",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "command_line",
    srcs = ["command_line.cc"],
    hdrs = ["command_line.h"],
    # Optimising CLI11 takes long, and it runs once.
    copts = ["-O1"],
    deps = [
        ":command",
        "//service/cli/io:output",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
        "@system//:cli11",
    ],
)

lanesim_library(
    name = "common_flags",
    srcs = ["common_flags.cc"],
    hdrs = ["common_flags.h"],
    deps = [
        ":command",
        "//service/server:container_limits",
        "//sim/batch:limits",
        "//sim/catalog",
        "//sim/explain:names",
        "//sim/tables:load",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "rules_flags",
    srcs = ["rules_flags.cc"],
    hdrs = ["rules_flags.h"],
    deps = [
        ":command",
        ":common_flags",
        "//proto:battle",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:limits",
        "//sim/explain:names",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "tls_flags",
    srcs = ["tls_flags.cc"],
    hdrs = ["tls_flags.h"],
    deps = [
        ":command",
        "//service/client:tls",
        "//service/net:address",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "serve_flags",
    srcs = ["serve_flags.cc"],
    hdrs = ["serve_flags.h"],
    deps = [
        ":command",
        ":common_flags",
        "//service/server:log",
        "//service/server:options",
        "//service/server:tls_store",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "study_flags",
    srcs = ["study_flags.cc"],
    hdrs = ["study_flags.h"],
    deps = [
        ":command",
        ":common_flags",
        ":rules_flags",
        ":tls_flags",
        "//proto:meta_part",
        "//service/cli/files:input",
        "//service/cli/io:output",
        "//service/client:remote_batch",
        "//service/client:target",
        "//sim/batch:executor",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/meta:ladder",
        "//sim/meta:sample",
        "//sim/meta:venue",
        "//sim/text:grouped",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "runs_flags",
    srcs = ["runs_flags.cc"],
    hdrs = ["runs_flags.h"],
    deps = [
        ":command",
        ":study_flags",
        "//proto:run_service",
        "//service/cli/io:output",
        "//sim/catalog",
        "//sim/run:bots",
        "//sim/run:simulation",
        "//sim/text:grouped",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
