load("//tools/build_defs:cc.bzl", "lanesim_library", "lanesim_test")

lanesim_test(
    name = "run_test",
    size = "medium",
    srcs = [
        "account_test.cc",
        "day_test.cc",
        "growth_test.cc",
        "property_test.cc",
    ],
    deps = [
        ":table",
        "//sim/batch:executor",
        "//sim/catalog:placements",
        "//sim/explain:notation",
        "//sim/meta:run_stats",
        "//sim/run:account",
        "//sim/run:bots",
        "//sim/run:check_state",
        "//sim/run:growth",
        "//sim/run:holdings",
        "//sim/run:log",
        "//sim/run:simulation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "table",
    testonly = True,
    srcs = ["table.cc"],
    hdrs = ["table.h"],
    deps = [
        "//proto:run",
        "//sim/catalog:builtin",
        "//sim/catalog:load",
        "//sim/explain:parse",
        "//sim/run",
        "//sim/run:choices",
        "//sim/run:holdings",
        "//sim/run:hours",
        "@system//:absl",
        "@system//:gtest",
    ],
)
