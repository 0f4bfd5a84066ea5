load("//tools/build_defs:cc.bzl", "lanesim_binary")

lanesim_binary(
    name = "lanesim",
    visibility = ["//visibility:public"],
    deps = ["//service/cli:main"],
)

exports_files([
    "README.md",
    "tools/flag_tables.py",
])
