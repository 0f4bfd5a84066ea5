load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//visibility:public"])

lanesim_library(
    name = "random",
    hdrs = ["random.h"],
)
