load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//visibility:public"])

lanesim_library(
    name = "notation",
    srcs = ["notation.cc"],
    hdrs = ["notation.h"],
    deps = [
        "//proto:battle",
        "//sim/catalog:ids",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
