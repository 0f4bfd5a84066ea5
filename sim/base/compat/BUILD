# The few calls that differ between the supported releases of protobuf.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "compat",
    visibility = ["//sim:above_base"],
)
