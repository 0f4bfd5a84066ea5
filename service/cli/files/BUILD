# The files that commands read and write.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "files",
    light = True,
    visibility = ["//service/cli:__subpackages__"],
    deps = [
        "//examples:mid_decks",
        "//proto:balance",
        "//proto:batch",
        "//proto:battle",
        "//proto:catalog",
        "//proto:exploits",
        "//proto:meta",
        "//proto:meta_part",
        "//service/cli/io",
        "//service/cli/print",
        "//service/client",
        "//service/pages",
        "//service/server/calls",
        "//sim/base",
        "//sim/base/file",
        "//sim/base/json",
        "//sim/base/spreadsheet",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/catalog/tables",
        "//sim/decks",
        "//sim/meta",
        "//sim/meta/exploits",
        "//sim/meta/history",
        "//sim/meta/matches",
        "//sim/meta/report",
        "//sim/replay",
    ],
)
