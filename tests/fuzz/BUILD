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
        "//proto:battle_service",
        "//proto:error",
        "//proto:run_service",
        "//service/server/calls",
        "//sim/base/text",
        "//tests/service/server/calls:call_harness",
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
        "//sim/base/spreadsheet",
        "//sim/base/text",
        "//sim/catalog",
        "//tests/sim/base/spreadsheet:workbook_parts",
        "//tests/support:from_sheets",
        "@system//:absl",
    ],
)
