# Plays one battle. Each header is a library, and the tables list the nearest
# libraries that it builds on.

load("//tools/build_defs:cc.bzl", "lanesim_library")

# The benchmarks and tests may also use the private parts.
package(default_visibility = [
    "//bench:__subpackages__",
    "//tests:__subpackages__",
])

# The plain data that callers use.
DATA = {
    "limits": [],
    "percent": [],
    "modifiers": [],
    "content": [":modifiers"],
    "inputs": [
        ":content",
        ":limits",
    ],
    "result": [],
    "owner": [":limits"],
    "recorder": [
        ":content",
        ":owner",
    ],
    "draws": [":owner"],
    "owner_state": [":content"],
    "set_up_observer": [":content"],
}

# The state of a running battle.
STATE = {
    "bits": [],
    "prefetcher": [],
    "timer": [":limits"],
    "timer_queue": [
        ":owner",
        ":timer",
    ],
    "unit": [
        ":inputs",
        ":timer",
    ],
    "chance": [
        ":draws",
        ":inputs",
    ],
    "side": [
        ":bits",
        ":chance",
        ":owner",
        ":unit",
    ],
    "field": [
        ":prefetcher",
        ":recorder",
        ":setting",
        ":side",
        ":timer_queue",
        "//sim/base/fiber",
    ],
}

# The rules. Each uses only the rules above it.
RULES = {
    "formulas": [
        ":percent",
        ":unit",
    ],
    "filter": [":unit"],
    "conditions": [":filter"],
    "position": [
        ":bits",
        ":unit",
    ],
    "stats": [":field"],
    "timers": [":field"],
    "damage": [
        ":stats",
        ":timers",
    ],
    "statuses": [":damage"],
    "targets": [
        ":filter",
        ":position",
        ":side",
    ],
    "auras": [
        ":stats",
        ":targets",
    ],
    "energy": [":timers"],
    "arrival": [
        ":auras",
        ":damage",
    ],
    "actions": [
        ":arrival",
        ":statuses",
    ],
    "further_actions": [
        ":energy",
        ":statuses",
    ],
    "uses": [":energy"],
    "passes": [
        ":actions",
        ":further_actions",
        ":uses",
    ],
    "reactions": [":passes"],
    "orders": [":reactions"],
    "abilities": [":reactions"],
    "settling": [":abilities"],
    "swings": [":damage"],
    "attacks": [
        ":settling",
        ":swings",
    ],
    "events": [
        ":attacks",
        ":orders",
    ],
}

[
    lanesim_library(
        name = name,
        hdrs = [name + ".h"],
        visibility = ["//sim:above_engine"] if name in DATA else None,
        deps = deps,
    )
    for table in [
        DATA,
        STATE,
        RULES,
    ]
    for name, deps in table.items()
]

lanesim_library(
    name = "lineup",
    srcs = ["lineup.cc"],
    hdrs = ["lineup.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":prefetcher",
        ":unit",
    ],
)

# A Setting sets up the summons, so these two headers share a library.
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
        ":formulas",
        ":lineup",
        ":position",
        ":set_up_observer",
        "//sim/base/fiber",
    ],
)

lanesim_library(
    name = "held_abilities",
    srcs = ["held_abilities.cc"],
    hdrs = ["held_abilities.h"],
    visibility = ["//sim:above_engine"],
    deps = [
        ":energy",
        ":lineup",
    ],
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
        ":events",
        ":owner_state",
        ":result",
    ],
)
