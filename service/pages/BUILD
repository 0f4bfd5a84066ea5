load("//tools/build_defs:cc.bzl", "embedded_file", "lanesim_library")

lanesim_library(
    name = "replay_page",
    srcs = ["replay_page.cc"],
    hdrs = ["replay_page.h"],
    visibility = [
        "//service/cli:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":replay_markup",
        ":replay_script",
        ":replay_style",
        "//proto:replay",
        "@system//:absl",
        "@system//:crypto",
        "@system//:protobuf",
    ],
)

embedded_file(
    name = "replay_markup",
    src = "replay/page.html",
    function = "lanesim::pages::ReplayMarkup",
)

embedded_file(
    name = "replay_script",
    src = "replay.js",
    function = "lanesim::pages::ReplayScript",
)

embedded_file(
    name = "replay_style",
    src = "replay.css",
    function = "lanesim::pages::ReplayStyle",
)

# The modules become one by losing their imports. So each import is one line,
# top-level names are unique, and only main.js, which is last, runs anything.
genrule(
    name = "joined_script",
    srcs = glob(
        ["replay/*.js"],
        exclude = ["replay/main.js"],
    ) + ["replay/main.js"],
    outs = ["replay.js"],
    cmd = "sed '/^import /d' $(SRCS) > $@",
)

genrule(
    name = "joined_style",
    srcs = glob(["replay/*.css"]),
    outs = ["replay.css"],
    cmd = "cat $(SRCS) > $@",
)
