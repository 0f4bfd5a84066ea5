# Reads, checks and compiles the game's content, and holds the built-in catalog.

load("//tools/build_defs:cc.bzl", "embedded_file", "lanesim_package")

lanesim_package(
    name = "catalog",
    visibility = ["//sim:above_catalog"],
    deps = [
        ":builtin_text",
        "//proto:battle",
        "//proto:catalog",
        "//proto:replay",
        "//sim/base",
        "//sim/base/compat",
        "//sim/base/fiber",
        "//sim/base/file",
        "//sim/base/json",
        "//sim/base/text",
        "//sim/base/wire",
        "//sim/engine:content",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:modifiers",
    ],
)

embedded_file(
    name = "builtin_text",
    src = "builtin.txtpb",
    function = "lanesim::catalog::BuiltInText",
)
