load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_engine"])

lanesim_library(
    name = "random",
    hdrs = ["random.h"],
)
