load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "catalog_test",
    srcs = [
        "changes_test.cc",
        "check_test.cc",
        "deck_faults_test.cc",
        "entries_test.cc",
        "helpers.h",
        "ids_test.cc",
        "load_test.cc",
        "resolve_test.cc",
        "set_number_test.cc",
        "version_test.cc",
    ],
    deps = [
        "//sim/base/random",
        "//sim/base/text",
        "//sim/catalog",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
