load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "audit_test",
    deps = [
        "//sim/audit",
        "//sim/base/random",
        "//sim/catalog",
        "//tests/support:random_catalog",
    ],
)
