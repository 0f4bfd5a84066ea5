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
        ":file_system",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "stopwatch",
    hdrs = ["stopwatch.h"],
)

lanesim_library(
    name = "file_system",
    srcs = ["file_system.cc"],
    hdrs = ["file_system.h"],
    deps = [
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "signal_hold",
    srcs = ["signal_hold.cc"],
    hdrs = ["signal_hold.h"],
)

lanesim_library(
    name = "draft",
    srcs = ["draft.cc"],
    hdrs = ["draft.h"],
    deps = [
        ":file_system",
        ":output",
        ":signal_hold",
        "//sim/text:digest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "locked_folder",
    srcs = ["locked_folder.cc"],
    hdrs = ["locked_folder.h"],
    deps = [
        ":draft",
        ":file_system",
        ":signal_hold",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "manifest",
    srcs = ["manifest.cc"],
    hdrs = ["manifest.h"],
    deps = [
        "//sim/text:file",
        "@system//:absl",
        "@system//:crypto",
    ],
)

lanesim_library(
    name = "output_path",
    srcs = ["output_path.cc"],
    hdrs = ["output_path.h"],
    deps = [
        ":draft",
        ":file_system",
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "output_file",
    srcs = ["output_file.cc"],
    hdrs = ["output_file.h"],
    deps = [
        ":draft",
        ":file_system",
        ":output",
        ":output_path",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "output_folder",
    srcs = ["output_folder.cc"],
    hdrs = ["output_folder.h"],
    deps = [
        ":draft",
        ":file_system",
        ":locked_folder",
        ":manifest",
        ":output",
        ":output_path",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "outputs",
    srcs = ["outputs.cc"],
    hdrs = ["outputs.h"],
    deps = [
        ":file_system",
        ":manifest",
        ":output",
        ":output_file",
        ":output_folder",
        ":output_path",
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
