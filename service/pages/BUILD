load("//tools/build_defs:cc.bzl", "lanesim_library")
load(":page.bzl", "page_parts")

package(default_visibility = [
    "//service/cli:__subpackages__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "page",
    srcs = ["page.cc"],
    hdrs = ["page.h"],
    deps = [
        "//sim/text:json_writer",
        "@system//:absl",
        "@system//:crypto",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "replay_page",
    srcs = ["replay_page.cc"],
    hdrs = ["replay_page.h"],
    deps = [
        ":page",
        ":replay_markup",
        ":replay_script",
        ":replay_style",
        "//proto:replay",
    ],
)

page_parts(name = "replay")

lanesim_library(
    name = "report_page",
    srcs = ["report_page.cc"],
    hdrs = ["report_page.h"],
    deps = [
        ":page",
        ":report_markup",
        ":report_script",
        ":report_style",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

page_parts(name = "report")
