load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = [
    "//service:__subpackages__",
    "//sim:__subpackages__",
    "//tests:__subpackages__",
])

lanesim_library(
    name = "append",
    srcs = ["append.cc"],
    hdrs = ["append.h"],
    deps = [":pause"],
)

lanesim_library(
    name = "borrowed",
    hdrs = ["borrowed.h"],
)

lanesim_library(
    name = "erase",
    hdrs = ["erase.h"],
    deps = [":pause"],
)

lanesim_library(
    name = "fiber",
    srcs = ["fiber.cc"],
    hdrs = ["fiber.h"],
    deps = [
        ":pause",
        "@system//:absl",
    ],
)

# The engine uses this one, so it must need the standard library alone.
lanesim_library(
    name = "pause",
    hdrs = ["pause.h"],
)
