load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_studies"])

lanesim_library(
    name = "archetype_stats",
    srcs = ["archetype_stats.cc"],
    hdrs = ["archetype_stats.h"],
    deps = [
        ":counts",
        ":entry_stats",
        ":estimate",
        ":population",
        ":profile",
        "//proto:meta",
    ],
)

lanesim_library(
    name = "arms",
    srcs = ["arms.cc"],
    hdrs = ["arms.h"],
    deps = [
        ":ladder",
        ":population",
        "//proto:meta_part",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:inputs",
        "//sim/explain:parse",
        "//sim/random",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "arrangement",
    srcs = ["arrangement.cc"],
    hdrs = ["arrangement.h"],
    deps = [
        "//proto:battle",
        "//sim/catalog:placements",
        "//sim/engine:limits",
        "//sim/explain:notation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "best_decks",
    srcs = ["best_decks.cc"],
    hdrs = ["best_decks.h"],
    deps = [
        ":counts",
        ":estimate",
        ":population",
        "//proto:what_if",
    ],
)

lanesim_library(
    name = "counters",
    srcs = ["counters.cc"],
    hdrs = ["counters.h"],
    deps = [
        ":follow_up",
        ":tally",
        "//proto:meta",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "counts",
    srcs = ["counts.cc"],
    hdrs = ["counts.h"],
    deps = [
        ":population",
        ":tally",
        ":venue",
        "//proto:meta_part",
        "//sim/catalog:resolve",
        "//sim/engine:setting",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "criteria",
    srcs = ["criteria.cc"],
    hdrs = ["criteria.h"],
    deps = [
        "//proto:what_if",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "entry_stats",
    srcs = ["entry_stats.cc"],
    hdrs = ["entry_stats.h"],
    deps = [
        ":counts",
        ":estimate",
        ":population",
        ":tally",
        "//proto:meta",
    ],
)

lanesim_library(
    name = "estimate",
    srcs = ["estimate.cc"],
    hdrs = ["estimate.h"],
    deps = [
        "//proto:estimate",
        "@system//:boost_math",
    ],
)

lanesim_library(
    name = "evidence",
    srcs = ["evidence.cc"],
    hdrs = ["evidence.h"],
    deps = [
        ":firing",
        ":follow_up",
        "//proto:meta",
        "//sim/catalog:placements",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "experiment",
    srcs = ["experiment.cc"],
    hdrs = ["experiment.h"],
    deps = [
        ":best_decks",
        ":counts",
        ":criteria",
        ":estimate",
        ":population",
        ":report",
        ":schedule",
        ":tally",
        ":venue",
        "//proto:what_if",
        "//sim/explain:notation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "figures",
    srcs = ["figures.cc"],
    hdrs = ["figures.h"],
    deps = [
        "//proto:estimate",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "findings",
    srcs = ["findings.cc"],
    hdrs = ["findings.h"],
    deps = [
        ":entry_stats",
        ":estimate",
        ":evidence",
        ":figures",
        ":follow_up",
        "//proto:meta",
        "//sim/text:grouped",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "firing",
    srcs = ["firing.cc"],
    hdrs = ["firing.h"],
    deps = [
        ":estimate",
        ":population",
        "//proto:meta",
        "//sim/catalog:resolve",
        "//sim/engine:battle",
        "//sim/engine:owner",
        "//sim/engine:recorder",
        "//sim/engine:setting",
        "//sim/explain:words",
        "//sim/replay:causes",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "follow_up",
    hdrs = ["follow_up.h"],
    deps = [
        ":counts",
        ":population",
        ":venue",
    ],
)

lanesim_library(
    name = "ladder",
    srcs = ["ladder.cc"],
    hdrs = ["ladder.h"],
    deps = [
        "//proto:meta_part",
        "//sim/catalog",
        "//sim/decks:read",
        "//sim/text:grouped",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "movement",
    srcs = ["movement.cc"],
    hdrs = ["movement.h"],
    deps = [
        ":estimate",
        "//proto:meta",
    ],
)

lanesim_library(
    name = "nash",
    srcs = ["nash.cc"],
    hdrs = ["nash.h"],
)

lanesim_library(
    name = "optimize",
    srcs = ["optimize.cc"],
    hdrs = ["optimize.h"],
    deps = [
        ":arrangement",
        ":estimate",
        ":population",
        ":race",
        ":report",
        ":venue",
        "//proto:what_if",
        "//sim/explain:notation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "part",
    srcs = ["part.cc"],
    hdrs = ["part.h"],
    deps = [
        ":survey",
        "//proto:meta_part",
        "//sim/text:digest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "placements",
    hdrs = ["placements.h"],
    deps = [
        "//proto:battle",
        "//sim/engine:limits",
    ],
)

lanesim_library(
    name = "population",
    srcs = ["population.cc"],
    hdrs = ["population.h"],
    deps = [
        ":profile",
        ":subjects",
        "//proto:estimate",
        "//proto:meta_part",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:inputs",
        "//sim/random",
        "//sim/text:digest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "profile",
    srcs = ["profile.cc"],
    hdrs = ["profile.h"],
    deps = [
        "//proto:battle",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:inputs",
        "//sim/engine:owner_state",
        "//sim/engine:set_up_observer",
        "//sim/engine:setting",
        "//sim/explain:fielded",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "race",
    srcs = ["race.cc"],
    hdrs = ["race.h"],
    deps = [
        ":population",
        ":venue",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "report",
    srcs = ["report.cc"],
    hdrs = ["report.h"],
    deps = [
        ":archetype_stats",
        ":counters",
        ":counts",
        ":entry_stats",
        ":estimate",
        ":findings",
        ":firing",
        ":follow_up",
        ":movement",
        ":schedule",
        ":top_decks",
        ":venue",
        "//proto:meta",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "sample",
    srcs = ["sample.cc"],
    hdrs = ["sample.h"],
    deps = [
        "//proto:catalog",
        "//proto:meta_part",
        "//sim/catalog:placements",
        "//sim/engine:limits",
        "//sim/random",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "schedule",
    srcs = ["schedule.cc"],
    hdrs = ["schedule.h"],
    deps = [
        ":population",
        ":subjects",
        "//sim/catalog:placements",
        "//sim/text:grouped",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "peers",
    srcs = ["peers.cc"],
    hdrs = ["peers.h"],
    deps = [
        "//proto:catalog",
        "//sim/describe:entries",
    ],
)

lanesim_library(
    name = "subjects",
    srcs = ["subjects.cc"],
    hdrs = ["subjects.h"],
    deps = [
        ":peers",
        "//proto:battle",
        "//proto:estimate",
        "//sim/catalog:placements",
        "//sim/describe:entries",
        "//sim/explain:words",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "survey",
    srcs = ["survey.cc"],
    hdrs = ["survey.h"],
    deps = [
        ":counts",
        ":schedule",
        ":venue",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "tally",
    srcs = ["tally.cc"],
    hdrs = ["tally.h"],
    deps = [
        ":estimate",
        ":population",
        "//proto:estimate",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "top_decks",
    srcs = ["top_decks.cc"],
    hdrs = ["top_decks.h"],
    deps = [
        ":estimate",
        ":follow_up",
        ":nash",
        "//proto:meta",
        "//sim/explain:notation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "tune",
    srcs = ["tune.cc"],
    hdrs = ["tune.h"],
    deps = [
        ":counts",
        ":entry_stats",
        ":figures",
        ":population",
        ":report",
        ":schedule",
        ":survey",
        ":venue",
        "//proto:what_if",
        "//sim/catalog:key",
        "//sim/catalog:path",
        "//sim/catalog:set",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "venue",
    srcs = ["venue.cc"],
    hdrs = ["venue.h"],
    deps = [
        "//proto:batch",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "//sim/batch:sink",
        "//sim/catalog",
        "//sim/engine:result",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "run_experiment",
    srcs = ["run_experiment.cc"],
    hdrs = ["run_experiment.h"],
    deps = [
        ":criteria",
        ":estimate",
        ":experiment",
        ":report",
        "//proto:run_service",
        "//proto:what_if",
        "//sim/batch:executor",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/run:simulation",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "run_stats",
    srcs = ["run_stats.cc"],
    hdrs = ["run_stats.h"],
    deps = [
        ":estimate",
        ":subjects",
        "//proto:run_report",
        "//sim/describe:entries",
        "//sim/engine:inputs",
        "//sim/explain:words",
        "//sim/fiber:pause",
        "//sim/run:career",
        "//sim/run:schedules",
        "//sim/run:simulation",
        "@system//:absl",
    ],
)
