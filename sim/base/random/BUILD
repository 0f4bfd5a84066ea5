# Seeded random numbers for everything outside a battle.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "random",
    visibility = ["//sim:above_base"],
)
