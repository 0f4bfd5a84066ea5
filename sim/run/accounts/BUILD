# Accounts as a backend stores and changes them. ../account.h has their rules.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "accounts",
    light = True,
    visibility = ["//sim:above_run"],
    deps = [
        "//proto:account",
        "//proto:account_service",
        "//sim/base",
        "//sim/base/fiber",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/run",
    ],
)
