# The catalogs, callers and TLS keys that the server reloads when their files change.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "reload",
    light = True,
    visibility = [
        "//service/cli:__subpackages__",
        "//service/server:__subpackages__",
    ],
    deps = [
        "//proto:callers",
        "//service/net",
        "//service/server/calls",
        "//sim/base",
        "//sim/base/file",
        "//sim/base/json",
        "//sim/base/spreadsheet",
        "//sim/base/text",
        "//sim/catalog",
        "//sim/catalog/tables",
        "@system//:crypto",
        "@system//:ssl",
    ],
)
