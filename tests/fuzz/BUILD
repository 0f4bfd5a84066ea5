load("//tools/build_defs:cc.bzl", "lanesim_binary")

# These need --config=asan. tools/fuzz builds and runs them.

lanesim_binary(
    name = "request_fuzzer",
    testonly = True,
    srcs = ["request_fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [
        "//proto:batch",
        "//service/server/calls:method",
        "//tests/service/server/calls:rig",
        "//tests/support:manual_executor",
        "@system//:absl",
    ],
)

lanesim_binary(
    name = "table_fuzzer",
    testonly = True,
    srcs = ["table_fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [
        "//sim/catalog:check",
        "//sim/catalog:draft",
        "//sim/sheets:builder",
        "//sim/sheets:csv",
        "//sim/sheets:limits",
        "//sim/sheets:sheet",
        "//sim/sheets:workbook",
        "//sim/text:utf8",
        "//tests/sim/sheets:workbook_parts",
        "//tests/support:from_sheets",
        "@system//:absl",
    ],
)
