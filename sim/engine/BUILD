load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//visibility:public"])

lanesim_library(
    name = "limits",
    hdrs = ["limits.h"],
)

lanesim_library(
    name = "modifiers",
    hdrs = ["modifiers.h"],
)

lanesim_library(
    name = "content",
    hdrs = ["content.h"],
    deps = [":modifiers"],
)

lanesim_library(
    name = "inputs",
    hdrs = ["inputs.h"],
    deps = [
        ":content",
        ":limits",
    ],
)

lanesim_library(
    name = "result",
    hdrs = ["result.h"],
)
