# Unicode text, numbers in text, and the wording of error messages.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "text",
    visibility = ["//sim:above_base"],
    deps = [
        "//proto:error",
        "//sim/base/fiber",
        "@system//:crypto",
        "@system//:icu",
    ],
)
