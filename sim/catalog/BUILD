load("//tools/build_defs:cc.bzl", "embedded_file", "lanesim_library")

# The parts are private. Others use :catalog, :builtin, :load and :resolve.
package(default_visibility = ["//tests/sim/catalog:__pkg__"])

USERS = [
    "//bench:__subpackages__",
    "//service:__subpackages__",
    "//sim/batch:__pkg__",
    "//tests:__subpackages__",
]

lanesim_library(
    name = "ids",
    srcs = ["ids.cc"],
    hdrs = ["ids.h"],
    visibility = USERS,
    deps = [
        "//proto:catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "compile",
    srcs = ["compile.cc"],
    hdrs = ["compile.h"],
    deps = [
        ":ids",
        "//proto:catalog",
        "//sim/engine:content",
        "//sim/engine:limits",
        "//sim/engine:modifiers",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "version",
    srcs = ["version.cc"],
    hdrs = ["version.h"],
    deps = [
        "//proto:catalog",
        "@system//:absl",
        "@system//:crypto",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "catalog",
    srcs = ["catalog.cc"],
    hdrs = ["catalog.h"],
    visibility = USERS,
    deps = [
        ":compile",
        ":ids",
        ":version",
        "//proto:catalog",
        "//sim/engine:content",
        "@system//:absl",
    ],
)

embedded_file(
    name = "builtin_text",
    src = "builtin.txtpb",
    function = "lanesim::catalog::BuiltInText",
)

lanesim_library(
    name = "builtin",
    srcs = ["builtin.cc"],
    hdrs = ["builtin.h"],
    visibility = USERS,
    deps = [
        ":builtin_text",
        ":catalog",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "resolve",
    srcs = ["resolve.cc"],
    hdrs = ["resolve.h"],
    visibility = USERS,
    deps = [
        ":catalog",
        ":ids",
        "//proto:battle",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
