# Lets long work pause, so that its thread can serve other work.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "fiber",
    visibility = ["//sim:above_base"],
)
