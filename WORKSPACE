workspace(name = "lanesim")

load("//tools/build_defs:repositories.bzl", "lanesim_repositories")

lanesim_repositories()
