load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "audit_test",
    deps = [
        "//sim/audit",
        "//sim/audit:draw",
        "//sim/audit:entries",
        "//sim/audit:partners",
        "//sim/audit:search",
        "//sim/audit:stage",
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/catalog:resolve",
        "//sim/random",
        "//tests/support:random_catalog",
    ],
)
