# Code that knows nothing of the game. Each folder here is a library of its own.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "base",
    visibility = ["//sim:above_base"],
)
