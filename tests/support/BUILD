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
        "//sim/random",
    ],
)

lanesim_library(
    name = "random_catalog",
    srcs = ["random_catalog.cc"],
    hdrs = ["random_catalog.h"],
    deps = [
        ":catalog_character",
        ":random_abilities",
        "//proto:catalog",
        "//sim/random",
    ],
)

lanesim_library(
    name = "shrink",
    srcs = ["shrink.cc"],
    hdrs = ["shrink.h"],
    deps = ["@system//:protobuf"],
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
    deps = ["//sim/batch:executor"],
)

lanesim_library(
    name = "catalog_character",
    hdrs = ["catalog_character.h"],
    deps = [
        "//proto:catalog",
        "//sim/random",
    ],
)

lanesim_library(
    name = "random_abilities",
    srcs = ["random_abilities.cc"],
    hdrs = ["random_abilities.h"],
    deps = [
        ":catalog_character",
        "//proto:catalog",
        "//sim/random",
    ],
)

lanesim_library(
    name = "from_sheets",
    srcs = ["from_sheets.cc"],
    hdrs = ["from_sheets.h"],
    deps = [
        "//sim/catalog:draft",
        "//sim/sheets:sheet",
        "//sim/tables:import",
        "//sim/tables:report",
        "@system//:absl",
    ],
)
