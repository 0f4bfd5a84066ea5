# Records a battle, plays the record back, and verifies it.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "replay",
    visibility = ["//sim:above_replay"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:replay",
        "//proto:verify",
        "//sim/base",
        "//sim/base/compat",
        "//sim/base/fiber",
        "//sim/base/file",
        "//sim/base/json",
        "//sim/base/text",
        "//sim/base/wire",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:content",
        "//sim/engine:inputs",
        "//sim/engine:lineup",
        "//sim/engine:modifiers",
        "//sim/engine:owner",
        "//sim/engine:owner_state",
        "//sim/engine:recorder",
        "//sim/engine:result",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
    ],
)
