load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "catalog_test",
    srcs = [
        "check_test.cc",
        "helpers.h",
        "load_test.cc",
        "resolve_test.cc",
        "version_test.cc",
    ],
    deps = [
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/catalog:load",
        "//sim/catalog:parse",
        "//sim/catalog:path",
        "//sim/catalog:resolve",
        "//sim/catalog:set",
        "//sim/catalog:text_export",
        "//sim/catalog:version",
        "//sim/catalog:warnings",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
