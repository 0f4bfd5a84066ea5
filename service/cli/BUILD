# The program's entry point, and the commit that it was built from.

load("//tools/build_defs:cc.bzl", "lanesim_library")

lanesim_library(
    name = "main",
    srcs = ["main.cc"],
    visibility = ["//:__pkg__"],
    deps = [
        ":commit",
        "//service/cli/commands",
        "//service/cli/flags",
        "//service/cli/io",
        "//service/server",
        "//sim/catalog",
        "//sim/engine:inputs",
        "@system//:absl",
    ],
)

genrule(
    name = "commit_source",
    outs = ["commit.cc"],
    cmd = """
        commit=$$(sed -n 's/^STABLE_LANESIM_COMMIT //p' bazel-out/stable-status.txt | tr -cd 'A-Za-z0-9.-')
        echo "namespace lanesim::cli { const char* Commit() { return \\"$${commit:-unknown}\\"; } }" >$@
    """,
    stamp = True,
)

lanesim_library(
    name = "commit",
    srcs = ["commit.cc"],
    hdrs = ["commit.h"],
    visibility = ["//service/cli:__subpackages__"],
)
