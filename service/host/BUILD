# What the program and the C interface both ask of the system that they run on.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "host",
    light = True,
    visibility = ["//service:__subpackages__"],
    deps = ["//sim/batch"],
)
