# The standard streams, files and the clock.

load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//service/cli:__pkg__",
    "//service/cli/files:__pkg__",
    "//service/cli/flags:__pkg__",
    "//service/cli/print:__pkg__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "output",
    srcs = ["output.cc"],
    hdrs = ["output.h"],
    deps = [
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "stopwatch",
    hdrs = ["stopwatch.h"],
)

lanesim_library(
    name = "write_file",
    srcs = ["write_file.cc"],
    hdrs = ["write_file.h"],
    deps = [
        ":output",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
