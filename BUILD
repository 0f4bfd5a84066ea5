load("//tools/build_defs:cc.bzl", "lanesim_binary")

# Tests run their examples.
exports_files(glob(["docs/*.md"]))

lanesim_binary(
    name = "lanesim",
    visibility = ["//visibility:public"],
    deps = ["//service/cli:main"],
)
