load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//sim:above_run"])

lanesim_library(
    name = "account",
    srcs = ["account.cc"],
    hdrs = ["account.h"],
    deps = [
        ":fight",
        ":rulebook",
        "//proto:run",
        "//sim/random",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "appraiser",
    srcs = ["appraiser.cc"],
    hdrs = ["appraiser.h"],
    deps = [
        ":holdings",
        ":rulebook",
        "//proto:run",
        "//sim/catalog:placements",
        "//sim/engine:limits",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "battles",
    srcs = ["battles.cc"],
    hdrs = ["battles.h"],
    deps = [
        ":fight",
        ":growth",
        ":holdings",
        ":turn",
        "//proto:run",
        "//sim/catalog:placements",
        "//sim/engine:limits",
        "//sim/engine:lineup",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "bot",
    hdrs = ["bot.h"],
    deps = [
        "//proto:run",
        "//sim/batch:sink",
        "//sim/random",
    ],
)

lanesim_library(
    name = "bots",
    srcs = ["bots.cc"],
    hdrs = ["bots.h"],
    deps = [
        ":bot",
        ":choices",
        ":greedy_bot",
        ":rulebook",
        ":search_bot",
        "//sim/catalog:placements",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "career",
    srcs = ["career.cc"],
    hdrs = ["career.h"],
    deps = [
        ":bot",
        ":choices",
        ":fight",
        ":log",
        ":news",
        ":run",
        "//proto:run",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "check_state",
    srcs = ["check_state.cc"],
    hdrs = ["check_state.h"],
    deps = [
        ":growth",
        ":rulebook",
        ":run",
        ":turn",
        "//proto:run",
        "//sim/catalog:placements",
        "//sim/catalog:resolve",
        "//sim/engine:limits",
        "//sim/fiber:pause",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "choices",
    srcs = ["choices.cc"],
    hdrs = ["choices.h"],
    deps = [
        ":arrange",
        ":holdings",
        ":rulebook",
        ":shop",
        "//proto:run",
        "//sim/catalog:placements",
        "//sim/fiber:pause",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "fight",
    srcs = ["fight.cc"],
    hdrs = ["fight.h"],
    deps = [
        ":rulebook",
        "//proto:battle",
        "//sim/batch:sink",
        "//sim/catalog:resolve",
        "//sim/engine:battle",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/engine:setting",
        "//sim/fiber:borrowed",
        "//sim/fiber:pause",
    ],
)

lanesim_library(
    name = "ghost_pool",
    hdrs = ["ghost_pool.h"],
    deps = [
        ":battles",
        "//proto:battle",
        "//sim/fiber:pause",
    ],
)

lanesim_library(
    name = "greedy_bot",
    srcs = ["greedy_bot.cc"],
    hdrs = ["greedy_bot.h"],
    deps = [
        ":appraiser",
        ":bot",
        ":choices",
        ":holdings",
        ":rulebook",
        ":shop",
        "//sim/catalog:placements",
    ],
)

lanesim_library(
    name = "growth",
    srcs = ["growth.cc"],
    hdrs = ["growth.h"],
    deps = [
        ":holdings",
        ":turn",
        "//proto:run",
        "//sim/catalog:placements",
        "//sim/fiber:pause",
    ],
)

lanesim_library(
    name = "holdings",
    srcs = ["holdings.cc"],
    hdrs = ["holdings.h"],
    deps = [
        ":turn",
        "//proto:run",
        "//sim/catalog:placements",
        "//sim/engine:limits",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "hours",
    srcs = ["hours.cc"],
    hdrs = ["hours.h"],
    deps = [
        ":battles",
        ":growth",
        ":holdings",
        ":shop",
        ":turn",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "log",
    srcs = ["log.cc"],
    hdrs = ["log.h"],
    deps = [
        ":check_state",
        ":rulebook",
        ":run",
        "//proto:run",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "news",
    srcs = ["news.cc"],
    hdrs = ["news.h"],
    deps = [
        "//proto:run",
        "//sim/engine:result",
    ],
)

lanesim_library(
    name = "rulebook",
    srcs = ["rulebook.cc"],
    hdrs = ["rulebook.h"],
    deps = [
        "//proto:battle",
        "//proto:catalog",
        "//proto:run",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/engine:limits",
        "//sim/engine:setting",
        "//sim/fiber:pause",
        "//sim/random",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "run",
    srcs = ["run.cc"],
    hdrs = ["run.h"],
    deps = [
        ":arrange",
        ":battles",
        ":choices",
        ":growth",
        ":holdings",
        ":hours",
        ":news",
        ":rulebook",
        ":shop",
        ":turn",
        "//proto:run",
        "//sim/batch:sink",
        "//sim/catalog:placements",
        "//sim/catalog:resolve",
        "//sim/fiber:pause",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "schedules",
    srcs = ["schedules.cc"],
    hdrs = ["schedules.h"],
    deps = [
        ":account",
        ":rulebook",
        "//proto:battle",
        "//proto:run_report",
        "//sim/fiber:pause",
    ],
)

lanesim_library(
    name = "search_bot",
    srcs = ["search_bot.cc"],
    hdrs = ["search_bot.h"],
    deps = [
        ":appraiser",
        ":battles",
        ":choices",
        ":fight",
        ":greedy_bot",
        ":growth",
    ],
)

lanesim_library(
    name = "shop",
    srcs = ["shop.cc"],
    hdrs = ["shop.h"],
    deps = [
        ":holdings",
        ":turn",
        "//proto:run",
    ],
)

lanesim_library(
    name = "simulation",
    srcs = ["simulation.cc"],
    hdrs = ["simulation.h"],
    deps = [
        ":bot",
        ":bots",
        ":career",
        ":ghost_pool",
        ":rulebook",
        "//proto:run_service",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/catalog:resolve",
        "//sim/fiber:borrowed",
        "//sim/fiber:erase",
        "//sim/fiber:pause",
        "//sim/text:digest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "turn",
    hdrs = ["turn.h"],
    deps = [
        ":news",
        ":rulebook",
        "//proto:run",
        "//sim/batch:sink",
        "//sim/random",
    ],
)

lanesim_library(
    name = "arrange",
    srcs = ["arrange.cc"],
    hdrs = ["arrange.h"],
    deps = [
        ":holdings",
        ":turn",
        "//proto:run",
        "//sim/catalog:placements",
        "//sim/catalog:resolve",
        "//sim/explain:notation",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
