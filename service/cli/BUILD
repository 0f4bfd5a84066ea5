# The program, and a file for each command.

load("//tools/build_defs:cc.bzl", "lanesim_library")

package(default_visibility = ["//tests:__subpackages__"])

lanesim_library(
    name = "main",
    srcs = ["main.cc"],
    visibility = ["//:__pkg__"],
    deps = [
        ":batch_command",
        ":battle_command",
        ":bench_command",
        ":catalog_command",
        ":commit",
        ":completion_command",
        ":demo_command",
        ":experiment_command",
        ":explain_command",
        ":load_command",
        ":meta_command",
        ":optimize_command",
        ":replay_command",
        ":runs_command",
        ":serve_command",
        ":tune_command",
        "//service/cli/flags:command",
        "//service/cli/flags:command_line",
        "//service/cli/io:output",
        "//service/server:build_info",
        "//sim/catalog:builtin",
        "//sim/engine:inputs",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "batch_command",
    srcs = ["batch_command.cc"],
    hdrs = ["batch_command.h"],
    deps = [
        "//proto:batch",
        "//service/cli/files:input",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/flags:tls_flags",
        "//service/cli/io:output",
        "//service/cli/print:json_printer",
        "//service/cli/print:printer",
        "//service/cli/print:progress",
        "//service/cli/print:table",
        "//service/cli/print:table_printer",
        "//service/client:layout",
        "//service/client:remote_batch",
        "//service/client:spread",
        "//service/client:target",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "//sim/batch:sink",
        "//sim/engine:inputs",
        "//sim/engine:result",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "battle_command",
    srcs = ["battle_command.cc"],
    hdrs = ["battle_command.h"],
    deps = [
        "//proto:batch",
        "//service/cli/files:deck_argument",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/flags:rules_flags",
        "//service/cli/io:output",
        "//service/cli/io:outputs",
        "//service/cli/print:battle_report",
        "//service/cli/print:message_json",
        "//service/cli/print:progress",
        "//service/pages:replay_page",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:plan",
        "//sim/explain:odds",
        "//sim/replay:studio",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "bench_command",
    srcs = ["bench_command.cc"],
    hdrs = ["bench_command.h"],
    deps = [
        "//proto:batch",
        "//service/cli/files:input",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/io:output",
        "//service/cli/io:stopwatch",
        "//service/cli/print:progress",
        "//service/cli/print:standings",
        "//service/cli/print:table",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:limits",
        "//sim/batch:plan",
        "//sim/batch:sink",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_command",
    srcs = ["catalog_command.cc"],
    hdrs = ["catalog_command.h"],
    deps = [
        ":catalog_audit_command",
        ":catalog_diff_command",
        ":catalog_export_command",
        ":catalog_show_command",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/io:output",
        "//sim/catalog:warnings",
        "//sim/tables:load",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "demo_command",
    srcs = ["demo_command.cc"],
    hdrs = ["demo_command.h"],
    deps = [
        "//proto:batch",
        "//service/cli/files:demo_pages",
        "//service/cli/files:input",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/flags:study_flags",
        "//service/cli/io:output",
        "//service/cli/io:outputs",
        "//service/cli/io:stopwatch",
        "//service/cli/print:progress",
        "//service/cli/print:standings",
        "//service/cli/print:table",
        "//service/client:remote_batch",
        "//service/client:scrape",
        "//service/client:target",
        "//service/server",
        "//service/server:options",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "explain_command",
    srcs = ["explain_command.cc"],
    hdrs = ["explain_command.h"],
    deps = [
        "//proto:battle",
        "//service/cli/files:deck_argument",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/flags:rules_flags",
        "//service/cli/io:output",
        "//service/cli/print:table",
        "//sim/catalog:resolve",
        "//sim/explain:account",
        "//sim/explain:notation",
        "//sim/explain:orders",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "load_command",
    srcs = ["load_command.cc"],
    hdrs = ["load_command.h"],
    deps = [
        "//proto:batch",
        "//service/cli/files:input",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/flags:tls_flags",
        "//service/cli/io:output",
        "//service/cli/io:stopwatch",
        "//service/cli/print:load_summary",
        "//service/cli/print:table",
        "//service/client:load",
        "//service/client:load_connection",
        "//service/client:load_messages",
        "//service/client:target",
        "//service/net:address",
        "//sim/catalog",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "replay_command",
    srcs = ["replay_command.cc"],
    hdrs = ["replay_command.h"],
    deps = [
        ":replay_html_command",
        "//proto:replay",
        "//proto:verify",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/io:output",
        "//service/cli/print:message_json",
        "//sim/replay:read",
        "//sim/replay:verify",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "replay_html_command",
    srcs = ["replay_html_command.cc"],
    hdrs = ["replay_html_command.h"],
    deps = [
        "//proto:replay",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/io:outputs",
        "//service/pages:replay_page",
        "//sim/replay:playback",
        "//sim/replay:read",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "serve_command",
    srcs = ["serve_command.cc"],
    hdrs = ["serve_command.h"],
    deps = [
        "//service/cli/flags:command",
        "//service/cli/flags:serve_flags",
        "//service/server",
        "//service/server:build_info",
        "//service/server:catalog_store",
        "//service/server:container_limits",
        "//service/server:library_log",
        "//service/server:log",
        "//service/server:options",
        "//service/server:supplies",
        "//service/server:tls_store",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_export_command",
    srcs = ["catalog_export_command.cc"],
    hdrs = ["catalog_export_command.h"],
    deps = [
        "//proto:catalog",
        "//service/cli/files:export_digest",
        "//service/cli/files:table_files",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/io:output",
        "//service/cli/io:outputs",
        "//service/cli/print:message_json",
        "//sim/catalog:text_export",
        "//sim/sheets:read",
        "//sim/sheets:workbook_writer",
        "//sim/tables:to_sheets",
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "catalog_diff_command",
    srcs = ["catalog_diff_command.cc"],
    hdrs = ["catalog_diff_command.h"],
    deps = [
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/io:output",
        "//service/cli/print:card_text",
        "//service/cli/print:json_string",
        "//service/cli/print:markdown",
        "//sim/describe:diff",
        "//sim/describe:phrases",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_show_command",
    srcs = ["catalog_show_command.cc"],
    hdrs = ["catalog_show_command.h"],
    deps = [
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/io:output",
        "//service/cli/print:card_text",
        "//service/cli/print:json_string",
        "//service/cli/print:table",
        "//sim/describe:card",
        "//sim/describe:changes",
        "//sim/describe:entries",
        "//sim/explain:words",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_audit_command",
    srcs = ["catalog_audit_command.cc"],
    hdrs = ["catalog_audit_command.h"],
    deps = [
        "//proto:audit",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/io:output",
        "//service/cli/print:message_json",
        "//service/cli/print:table",
        "//sim/audit",
        "//sim/explain:notation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "experiment_command",
    srcs = ["experiment_command.cc"],
    hdrs = ["experiment_command.h"],
    deps = [
        "//service/cli/files:input",
        "//service/cli/files:meta_files",
        "//service/cli/files:report_folder",
        "//service/cli/flags:command",
        "//service/cli/flags:runs_flags",
        "//service/cli/flags:study_flags",
        "//service/cli/io:output",
        "//service/cli/io:outputs",
        "//service/cli/print:experiment_text",
        "//service/cli/print:message_json",
        "//service/cli/print:progress",
        "//sim/batch:executor",
        "//sim/meta:arms",
        "//sim/meta:experiment",
        "//sim/meta:run_experiment",
        "//sim/run:simulation",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "meta_command",
    srcs = ["meta_command.cc"],
    hdrs = ["meta_command.h"],
    deps = [
        "//service/cli/files:meta_files",
        "//service/cli/files:meta_parts",
        "//service/cli/files:report_folder",
        "//service/cli/flags:command",
        "//service/cli/flags:study_flags",
        "//service/cli/io:output",
        "//service/cli/io:outputs",
        "//service/cli/io:stopwatch",
        "//service/cli/print:progress",
        "//service/cli/print:table",
        "//sim/engine:inputs",
        "//sim/meta:part",
        "//sim/meta:report",
        "//sim/meta:survey",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "optimize_command",
    srcs = ["optimize_command.cc"],
    hdrs = ["optimize_command.h"],
    deps = [
        "//service/cli/files:deck_argument",
        "//service/cli/flags:command",
        "//service/cli/flags:study_flags",
        "//service/cli/io:output",
        "//service/cli/print:message_json",
        "//service/cli/print:progress",
        "//service/cli/print:table",
        "//sim/engine:inputs",
        "//sim/explain:names",
        "//sim/meta:figures",
        "//sim/meta:optimize",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "tune_command",
    srcs = ["tune_command.cc"],
    hdrs = ["tune_command.h"],
    deps = [
        "//service/cli/flags:command",
        "//service/cli/flags:study_flags",
        "//service/cli/io:output",
        "//service/cli/print:message_json",
        "//service/cli/print:progress",
        "//service/cli/print:table",
        "//sim/meta:figures",
        "//sim/meta:tune",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "runs_command",
    srcs = ["runs_command.cc"],
    hdrs = ["runs_command.h"],
    deps = [
        "//service/cli/files:input",
        "//service/cli/files:meta_files",
        "//service/cli/files:report_folder",
        "//service/cli/flags:command",
        "//service/cli/flags:common_flags",
        "//service/cli/flags:runs_flags",
        "//service/cli/flags:study_flags",
        "//service/cli/io:output",
        "//service/cli/io:outputs",
        "//service/cli/io:stopwatch",
        "//service/cli/print:message_json",
        "//service/cli/print:progress",
        "//service/cli/print:runs_text",
        "//service/cli/print:table",
        "//service/cli/print:timeline",
        "//service/pages:replay_page",
        "//sim/batch:executor",
        "//sim/meta:run_stats",
        "//sim/replay:studio",
        "//sim/run:check_state",
        "//sim/run:log",
        "//sim/run:simulation",
        "//sim/text:json_reader",
        "//sim/text:quote",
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
)

lanesim_library(
    name = "completion_command",
    srcs = ["completion_command.cc"],
    hdrs = ["completion_command.h"],
    deps = [
        "//service/cli/flags:command",
        "//service/cli/io:output",
        "@system//:absl",
    ],
)
