load("//tools/build_defs:cc.bzl", "lanesim_library")

# What callers use.

lanesim_library(
    name = "limits",
    hdrs = ["limits.h"],
    visibility = ["//sim:above_engine"],
)

lanesim_library(
    name = "modifiers",
    hdrs = ["modifiers.h"],
    visibility = ["//sim:above_engine"],
)

lanesim_library(
    name = "content",
    hdrs = ["content.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":modifiers",
    ],
)

lanesim_library(
    name = "inputs",
    hdrs = ["inputs.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":content",
        ":limits",
    ],
)

lanesim_library(
    name = "result",
    hdrs = ["result.h"],
    visibility = ["//sim:above_engine"],
)

lanesim_library(
    name = "owner",
    hdrs = ["owner.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":limits",
    ],
)

lanesim_library(
    name = "recorder",
    hdrs = ["recorder.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":content",
        ":owner",
    ],
)

lanesim_library(
    name = "owner_state",
    hdrs = ["owner_state.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":content",
        ":modifiers",
    ],
)

lanesim_library(
    name = "set_up_observer",
    hdrs = ["set_up_observer.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":content",
    ],
)

lanesim_library(
    name = "lineup",
    hdrs = ["lineup.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":content",
        ":inputs",
        ":unit",
    ],
)

lanesim_library(
    name = "setting",
    srcs = [
        "set_up.cc",
        "setting.cc",
    ],
    hdrs = [
        "set_up.h",
        "setting.h",
    ],
    visibility = ["//sim:above_engine"],
    deps = [
        ":bits",
        ":conditions",
        ":content",
        ":filter",
        ":formulas",
        ":inputs",
        ":limits",
        ":lineup",
        ":percent",
        ":set_up_observer",
        ":timer",
        ":unit",
        "//sim/base/fiber",
    ],
)

# A Setting sets up the summons, so the two headers share a library.
alias(
    name = "set_up",
    actual = ":setting",
    visibility = ["//sim:above_engine"],
)

lanesim_library(
    name = "battle",
    srcs = ["battle.cc"],
    hdrs = ["battle.h"],
    # Bazel's defaults cost the rules' many small functions a register and a check.
    copts = [
        "-fno-stack-protector",
        "-fomit-frame-pointer",
    ],
    visibility = ["//sim:above_engine"],
    deps = [
        ":bits",
        ":chance",
        ":events",
        ":field",
        ":inputs",
        ":lineup",
        ":owner",
        ":owner_state",
        ":recorder",
        ":result",
        ":setting",
        ":side",
        ":timer",
        ":timers",
        ":unit",
        "//sim/base/fiber",
    ],
)

# The state of a battle.

lanesim_library(
    name = "bits",
    hdrs = ["bits.h"],
)

lanesim_library(
    name = "percent",
    hdrs = ["percent.h"],
    visibility = ["//sim:above_engine"],
)

lanesim_library(
    name = "timer",
    hdrs = ["timer.h"],
    visibility = [
        "//bench:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":limits",
    ],
)

lanesim_library(
    name = "timer_queue",
    hdrs = ["timer_queue.h"],
    visibility = [
        "//bench:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":limits",
        ":owner",
        ":timer",
    ],
)

lanesim_library(
    name = "unit",
    hdrs = ["unit.h"],
    deps = [
        ":content",
        ":inputs",
        ":limits",
        ":modifiers",
        ":timer",
    ],
)

lanesim_library(
    name = "chance",
    hdrs = ["chance.h"],
    deps = [
        ":inputs",
    ],
)

lanesim_library(
    name = "side",
    hdrs = ["side.h"],
    deps = [
        ":bits",
        ":chance",
        ":content",
        ":limits",
        ":owner",
        ":unit",
    ],
)

lanesim_library(
    name = "field",
    hdrs = ["field.h"],
    deps = [
        ":content",
        ":limits",
        ":owner",
        ":recorder",
        ":setting",
        ":side",
        ":timer",
        ":timer_queue",
        ":unit",
        "//sim/base/fiber",
    ],
)

# The rules. Each uses only those above it.

lanesim_library(
    name = "formulas",
    hdrs = ["formulas.h"],
    deps = [
        ":limits",
        ":modifiers",
        ":percent",
        ":timer",
        ":unit",
    ],
)

lanesim_library(
    name = "filter",
    hdrs = ["filter.h"],
    deps = [
        ":content",
        ":unit",
    ],
)

lanesim_library(
    name = "conditions",
    hdrs = ["conditions.h"],
    deps = [
        ":content",
        ":filter",
        ":unit",
    ],
)

lanesim_library(
    name = "stats",
    hdrs = ["stats.h"],
    deps = [
        ":field",
        ":formulas",
        ":inputs",
        ":modifiers",
        ":owner",
        ":unit",
    ],
)

lanesim_library(
    name = "timers",
    hdrs = ["timers.h"],
    deps = [
        ":content",
        ":field",
        ":formulas",
        ":limits",
        ":owner",
        ":side",
        ":timer",
        ":unit",
    ],
)

lanesim_library(
    name = "damage",
    hdrs = ["damage.h"],
    deps = [
        ":content",
        ":field",
        ":owner",
        ":percent",
        ":recorder",
        ":side",
        ":stats",
        ":timer",
        ":timers",
        ":unit",
    ],
)

lanesim_library(
    name = "statuses",
    hdrs = ["statuses.h"],
    deps = [
        ":content",
        ":damage",
        ":field",
        ":percent",
        ":stats",
        ":timers",
        ":unit",
    ],
)

lanesim_library(
    name = "arrival",
    hdrs = ["arrival.h"],
    deps = [
        ":bits",
        ":content",
        ":damage",
        ":field",
        ":limits",
        ":lineup",
        ":owner",
        ":side",
        ":timers",
        ":unit",
    ],
)

lanesim_library(
    name = "targets",
    hdrs = ["targets.h"],
    deps = [
        ":bits",
        ":chance",
        ":content",
        ":filter",
        ":side",
        ":unit",
    ],
)

lanesim_library(
    name = "actions",
    hdrs = ["actions.h"],
    deps = [
        ":arrival",
        ":bits",
        ":content",
        ":damage",
        ":field",
        ":formulas",
        ":modifiers",
        ":owner",
        ":percent",
        ":side",
        ":stats",
        ":statuses",
        ":targets",
        ":timers",
        ":unit",
    ],
)

lanesim_library(
    name = "abilities",
    hdrs = ["abilities.h"],
    deps = [
        ":actions",
        ":content",
        ":field",
        ":reactions",
        ":recorder",
        ":side",
        ":unit",
        ":uses",
    ],
)

lanesim_library(
    name = "settling",
    hdrs = ["settling.h"],
    deps = [
        ":abilities",
        ":bits",
        ":content",
        ":damage",
        ":field",
        ":formulas",
        ":limits",
        ":owner",
        ":percent",
        ":recorder",
        ":side",
        ":statuses",
        ":timer",
        ":unit",
    ],
)

lanesim_library(
    name = "attacks",
    hdrs = ["attacks.h"],
    deps = [
        ":abilities",
        ":bits",
        ":content",
        ":damage",
        ":field",
        ":limits",
        ":percent",
        ":recorder",
        ":settling",
        ":side",
        ":timers",
        ":unit",
    ],
)

lanesim_library(
    name = "events",
    hdrs = ["events.h"],
    deps = [
        ":abilities",
        ":arrival",
        ":attacks",
        ":bits",
        ":content",
        ":field",
        ":formulas",
        ":lineup",
        ":orders",
        ":owner",
        ":reactions",
        ":recorder",
        ":settling",
        ":side",
        ":statuses",
        ":timer",
        ":timers",
        ":unit",
    ],
)

lanesim_library(
    name = "further_actions",
    hdrs = ["further_actions.h"],
    deps = [
        ":bits",
        ":content",
        ":field",
        ":limits",
        ":side",
        ":statuses",
        ":timer",
        ":timers",
        ":unit",
    ],
)

lanesim_library(
    name = "orders",
    hdrs = ["orders.h"],
    deps = [
        ":content",
        ":field",
        ":inputs",
        ":limits",
        ":lineup",
        ":passes",
        ":reactions",
        ":recorder",
        ":side",
        ":unit",
        ":uses",
    ],
)

lanesim_library(
    name = "passes",
    hdrs = ["passes.h"],
    deps = [
        ":actions",
        ":content",
        ":damage",
        ":field",
        ":filter",
        ":further_actions",
        ":limits",
        ":percent",
        ":side",
        ":targets",
        ":unit",
    ],
)

lanesim_library(
    name = "reactions",
    hdrs = ["reactions.h"],
    deps = [
        ":content",
        ":field",
        ":limits",
        ":owner",
        ":passes",
        ":side",
        ":unit",
        ":uses",
    ],
)

lanesim_library(
    name = "uses",
    hdrs = ["uses.h"],
    deps = [
        ":content",
        ":field",
        ":side",
        ":unit",
    ],
)
