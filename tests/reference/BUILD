load("//tools/build_defs:cc.bzl", "lanesim_library")

# Not `testonly`: the benchmarks use it as their baseline. It must never depend
# on //sim, or it would stop being a second opinion.
package(default_visibility = [
    "//bench:__subpackages__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "setting",
    hdrs = ["setting.h"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
    ],
)

lanesim_library(
    name = "owner",
    hdrs = ["owner.h"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
    ],
)

lanesim_library(
    name = "stats",
    hdrs = ["stats.h"],
    deps = [
        ":owner",
        ":setting",
        "//proto:catalog",
    ],
)

lanesim_library(
    name = "position",
    hdrs = ["position.h"],
    deps = [
        ":owner",
        "//proto:catalog",
    ],
)

lanesim_library(
    name = "dice",
    hdrs = ["dice.h"],
)

lanesim_library(
    name = "set_up",
    srcs = ["set_up.cc"],
    hdrs = ["set_up.h"],
    deps = [
        ":owner",
        ":position",
        ":setting",
        ":stats",
        "//proto:battle",
        "//proto:catalog",
    ],
)

lanesim_library(
    name = "battle",
    srcs = [
        "abilities.cc",
        "actions.cc",
        "attacks.cc",
        "auras.cc",
        "battle.cc",
        "energy.cc",
        "orders.cc",
        "reactions.cc",
        "timers.cc",
    ],
    hdrs = ["battle.h"],
    deps = [
        ":coverage",
        ":dice",
        ":owner",
        ":position",
        ":set_up",
        ":setting",
        ":stats",
        "//proto:battle",
        "//proto:catalog",
        "//proto:result",
    ],
)

lanesim_library(
    name = "coverage",
    hdrs = ["coverage.h"],
    deps = [
        "//proto:catalog",
    ],
)
