# The replay viewer and the reports, as pages that need no server.

load("//tools/build_defs:cc.bzl", "lanesim_package")
load(":page.bzl", "page_parts")

lanesim_package(
    name = "pages",
    light = True,
    visibility = ["//service/cli:__subpackages__"],
    deps = [
        ":replay_markup",
        ":replay_script",
        ":replay_style",
        ":report_markup",
        ":report_script",
        ":report_style",
        "//proto:replay",
        "//sim/base/json",
        "//sim/describe",
        "@system//:crypto",
    ],
)

page_parts(name = "replay")

page_parts(name = "report")
