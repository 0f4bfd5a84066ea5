# Plays many battles on a pool of threads.

load("//tools/build_defs:cc.bzl", "lanesim_package")

lanesim_package(
    name = "batch",
    groups = [
        # Only this uses oneTBB, which liblanesim.so does without.
        ["executor.cc"],
        # //bench:metered_server wraps a function of it, which the linker can do only between chunks.
        ["slice.cc"],
    ],
    visibility = ["//sim:above_batch"],
    deps = [
        "//proto:batch",
        "//proto:result",
        "//sim/base",
        "//sim/base/fiber",
        "//sim/base/text",
        "//sim/base/wire",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:draws",
        "//sim/engine:inputs",
        "//sim/engine:lineup",
        "//sim/engine:result",
        "//sim/engine:setting",
        "//sim/replay",
        "@system//:tbb",
    ],
)
