load("//tests:python_test.bzl", "python_test")
load("//tools/build_defs:cc.bzl", "lanesim_binary", "lanesim_test")

lanesim_test(
    name = "cli_test",
    deps = [
        "//proto:batch",
        "//proto:cli_output",
        "//service/cli/io",
        "//service/cli/print",
        "//sim/base/json",
        "//sim/base/text",
        "//sim/batch",
        "//sim/catalog",
        "//sim/replay",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_test(
    name = "balance_files_test",
    data = ["//tests/data/balance"],
    deps = [
        "//proto:balance",
        "//service/cli/files",
        "//service/cli/print",
        "//sim/base/file",
        "//sim/base/json",
        "//sim/catalog",
        "//sim/catalog/tables",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

python_test(
    name = "balance_command_test",
    size = "medium",
    srcs = [
        "balance_command_test.py",
        "//tests/e2e:harness.py",
    ],
    data = ["//examples:decks"],
    protos = True,
)

python_test(
    name = "battle_test",
    srcs = [
        "battle_test.py",
        "//tests/e2e:harness.py",
    ],
    data = ["//examples:decks"],
    protos = True,
)

python_test(
    name = "battle_why_test",
    size = "medium",
    srcs = [
        "battle_why_test.py",
        "//tests/e2e:harness.py",
    ],
    protos = True,
)

python_test(
    name = "deck_files_test",
    srcs = [
        "deck_files_test.py",
        "//tests/e2e:harness.py",
    ],
    protos = True,
)

python_test(
    name = "exploits_test",
    size = "medium",
    srcs = [
        "exploits_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//examples:decks",
        "//tests/data/exploits",
        "//tests/data/plants",
    ],
    protos = True,
)

python_test(
    name = "mechanics_test",
    srcs = [
        "mechanics_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "story.py",
        "//docs:decks.md",
        "//examples:orders",
        "//examples:overlays",
    ],
    protos = True,
)

python_test(
    name = "tactics_test",
    srcs = [
        "tactics_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "story.py",
        "//tests/data/tactics",
    ],
    protos = True,
)

python_test(
    name = "commands_test",
    srcs = [
        "commands_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//examples:decks",
        "//examples:request.json",
    ],
    protos = True,
)

python_test(
    name = "rows_test",
    srcs = [
        "rows_test.py",
        "//tests/e2e:harness.py",
    ],
    protos = True,
)

python_test(
    name = "tables_test",
    srcs = [
        "table_folder.py",
        "tables_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//docs:tables.md",
        "//examples:overlays",
        "//examples:season",
        "//tests/data/tables",
    ],
    protos = True,
)

python_test(
    name = "sheets_test",
    srcs = [
        "sheets_test.py",
        "table_folder.py",
        "//tests/e2e:harness.py",
    ],
    data = ["//tests/data/tables"],
    protos = True,
)

python_test(
    name = "patch_test",
    srcs = [
        "patch_test.py",
        "//tests/e2e:harness.py",
    ],
    data = ["//examples:overlays"],
    protos = True,
)

python_test(
    name = "catalog_audit_test",
    srcs = [
        "catalog_audit_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//examples:overlays",
        "//examples:season",
    ],
    protos = True,
)

python_test(
    name = "meta_test",
    size = "medium",
    srcs = [
        "meta_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//docs:what-if.md",
        "//examples:decks",
        "//examples:experiments",
        "//examples:overlays",
        "//tests/data/reports",
    ],
    protos = True,
)

python_test(
    name = "history_test",
    srcs = [
        "history_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//examples:decks",
        "//tests/data/reports",
    ],
    protos = True,
)

python_test(
    name = "matches_test",
    srcs = [
        "matches_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//docs:matches.md",
        "//examples:decks",
    ],
    protos = True,
)

python_test(
    name = "verify_command_test",
    srcs = [
        "verify_command_test.py",
        "//tests/e2e:harness.py",
    ],
    data = ["//tests/data/replays"],
    protos = True,
)

lanesim_binary(
    name = "libfile_faults.so",
    testonly = True,
    srcs = ["file_faults.cc"],
    linkshared = True,
)

python_test(
    name = "outputs_test",
    size = "medium",
    srcs = [
        "outputs_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "reports_of_0_1.tar.xz",
        ":libfile_faults.so",
    ],
    protos = True,
)
