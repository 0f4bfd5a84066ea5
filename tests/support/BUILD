load("//tools/build_defs:cc.bzl", "lanesim_library")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

lanesim_library(
    name = "random_inputs",
    srcs = ["random_inputs.cc"],
    hdrs = ["random_inputs.h"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//sim/base/random",
    ],
)

lanesim_library(
    name = "random_catalog",
    srcs = ["random_catalog.cc"],
    hdrs = ["random_catalog.h"],
    deps = [
        ":catalog_style",
        ":random_abilities",
        "//proto:catalog",
        "//sim/base/random",
    ],
)

lanesim_library(
    name = "shrink",
    srcs = ["shrink.cc"],
    hdrs = ["shrink.h"],
    deps = [
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "allocations",
    srcs = ["allocations.cc"],
    hdrs = ["allocations.h"],
    alwayslink = True,
)

lanesim_library(
    name = "manual_executor",
    hdrs = ["manual_executor.h"],
    deps = [
        "//sim/batch",
    ],
)

lanesim_library(
    name = "catalog_style",
    hdrs = ["catalog_style.h"],
    deps = [
        "//proto:catalog",
        "//sim/base/random",
    ],
)

lanesim_library(
    name = "random_abilities",
    srcs = ["random_abilities.cc"],
    hdrs = ["random_abilities.h"],
    deps = [
        ":catalog_style",
        "//proto:catalog",
        "//sim/base/random",
    ],
)

lanesim_library(
    name = "from_sheets",
    srcs = ["from_sheets.cc"],
    hdrs = ["from_sheets.h"],
    deps = [
        "//sim/base/spreadsheet",
        "//sim/catalog",
        "//sim/catalog/tables",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "simulate",
    srcs = ["simulate.cc"],
    hdrs = ["simulate.h"],
    deps = [
        "//proto:batch",
        "//sim/base",
        "//sim/batch",
        "//sim/catalog",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "unary_client",
    # The benchmarks use it too.
    testonly = False,
    srcs = ["unary_client.cc"],
    hdrs = ["unary_client.h"],
    visibility = [
        "//bench:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//proto:batch",
        "//proto:battle_service_grpc",
        "//service/client",
        "//service/net",
        "@system//:absl",
        "@system//:grpc",
    ],
)

lanesim_library(
    name = "deck_fixtures",
    hdrs = ["deck_fixtures.h"],
    deps = [
        ":random_catalog",
        ":random_inputs",
        "//proto:battle",
        "//sim/base/random",
        "//sim/catalog",
        "//sim/decks",
        "//sim/engine:lineup",
        "//sim/engine:setting",
        "@system//:gtest",
        "@system//:protobuf",
    ],
)

# Every lanesim_test depends on this.
lanesim_library(
    name = "proto_text",
    hdrs = ["proto_text.h"],
    deps = [
        "@system//:absl",
        "@system//:protobuf",
    ],
)
