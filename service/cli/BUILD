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
        ":command",
        ":command_line",
        ":commit",
        ":completion_command",
        ":demo_command",
        ":experiment_command",
        ":explain_command",
        ":load_command",
        ":meta_command",
        ":optimize_command",
        ":output",
        ":replay_command",
        ":runs_command",
        ":serve_command",
        ":tune_command",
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
        ":command",
        ":common_flags",
        ":input",
        ":json_printer",
        ":output",
        ":printer",
        ":progress",
        ":table",
        ":table_printer",
        ":tls_flags",
        "//proto:batch",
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
        ":battle_report",
        ":command",
        ":common_flags",
        ":deck_argument",
        ":message_json",
        ":output",
        ":progress",
        ":rules_flags",
        ":write_file",
        "//proto:batch",
        "//service/pages:replay_page",
        "//sim/batch:executor",
        "//sim/batch:job",
        "//sim/batch:plan",
        "//sim/explain:odds",
        "//sim/replay:studio",
        "//sim/text:number",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "battle_report",
    srcs = ["battle_report.cc"],
    hdrs = ["battle_report.h"],
    deps = [
        ":message_json",
        ":table",
        ":timeline",
        "//proto:batch",
        "//proto:replay",
        "//sim/engine:inputs",
        "//sim/engine:result",
        "//sim/explain:notation",
        "//sim/explain:odds",
        "//sim/explain:summary",
        "//sim/replay:format",
        "//sim/replay:result_enums",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "bench_command",
    srcs = ["bench_command.cc"],
    hdrs = ["bench_command.h"],
    deps = [
        ":command",
        ":common_flags",
        ":input",
        ":output",
        ":progress",
        ":standings",
        ":stopwatch",
        ":table",
        "//proto:batch",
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
        ":command",
        ":common_flags",
        ":output",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    deps = [
        "//sim/text:number",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "command_line",
    srcs = ["command_line.cc"],
    hdrs = ["command_line.h"],
    # Optimising CLI11 takes long, and it runs once.
    copts = ["-O1"],
    deps = [
        ":command",
        ":output",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
        "@system//:cli11",
    ],
)

lanesim_library(
    name = "common_flags",
    srcs = ["common_flags.cc"],
    hdrs = ["common_flags.h"],
    deps = [
        ":command",
        "//service/server:container_limits",
        "//sim/batch:limits",
        "//sim/catalog",
        "//sim/explain:names",
        "//sim/tables:load",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "deck_argument",
    srcs = ["deck_argument.cc"],
    hdrs = ["deck_argument.h"],
    deps = [
        ":input",
        ":table",
        "//proto:batch",
        "//proto:battle",
        "//sim/catalog",
        "//sim/explain:parse",
        "//sim/text:position",
        "//sim/text:quote",
        "//sim/text:suggest",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "demo_command",
    srcs = ["demo_command.cc"],
    hdrs = ["demo_command.h"],
    deps = [
        ":command",
        ":common_flags",
        ":demo_pages",
        ":input",
        ":output",
        ":progress",
        ":standings",
        ":stopwatch",
        ":study_flags",
        ":table",
        ":write_file",
        "//proto:batch",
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
        ":command",
        ":common_flags",
        ":deck_argument",
        ":output",
        ":rules_flags",
        ":table",
        "//proto:battle",
        "//sim/catalog:resolve",
        "//sim/explain:account",
        "//sim/explain:notation",
        "//sim/explain:orders",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "input",
    srcs = ["input.cc"],
    hdrs = ["input.h"],
    deps = [
        ":table",
        "//examples:mid_decks",
        "//proto:batch",
        "//proto:battle",
        "//service/client:layout",
        "//service/server/calls:screen",
        "//sim/batch:limits",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/text:file",
        "//sim/text:json_reader",
        "//sim/text:position",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "json_printer",
    srcs = ["json_printer.cc"],
    hdrs = ["json_printer.h"],
    deps = [
        ":json_string",
        ":message_json",
        ":output",
        ":printer",
        "//proto:replay",
        "//sim/batch:sink",
        "//sim/engine:result",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "labels",
    srcs = ["labels.cc"],
    hdrs = ["labels.h"],
    deps = [
        "//proto:batch",
        "//proto:battle",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "load_command",
    srcs = ["load_command.cc"],
    hdrs = ["load_command.h"],
    deps = [
        ":command",
        ":common_flags",
        ":input",
        ":load_summary",
        ":output",
        ":stopwatch",
        ":table",
        ":tls_flags",
        "//proto:batch",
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
    name = "load_summary",
    srcs = ["load_summary.cc"],
    hdrs = ["load_summary.h"],
    deps = [
        ":table",
        "//service/client:histogram",
        "//service/client:load",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "message_json",
    srcs = ["message_json.cc"],
    hdrs = ["message_json.h"],
    deps = ["@system//:protobuf"],
)

lanesim_library(
    name = "output",
    srcs = ["output.cc"],
    hdrs = ["output.h"],
    deps = [
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "printer",
    hdrs = ["printer.h"],
    deps = [
        ":output",
        "//sim/batch:sink",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "progress",
    srcs = ["progress.cc"],
    hdrs = ["progress.h"],
    deps = [
        ":output",
        ":stopwatch",
        ":table",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "replay_command",
    srcs = ["replay_command.cc"],
    hdrs = ["replay_command.h"],
    deps = [
        ":command",
        ":common_flags",
        ":message_json",
        ":output",
        ":replay_html_command",
        "//proto:replay",
        "//proto:verify",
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
        ":command",
        ":write_file",
        "//proto:replay",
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
        ":command",
        ":serve_flags",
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
    name = "rules_flags",
    srcs = ["rules_flags.cc"],
    hdrs = ["rules_flags.h"],
    deps = [
        ":command",
        ":common_flags",
        "//proto:battle",
        "//sim/catalog",
        "//sim/catalog:resolve",
        "//sim/engine:limits",
        "//sim/explain:names",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "standings",
    srcs = ["standings.cc"],
    hdrs = ["standings.h"],
    deps = [
        ":labels",
        ":table",
        "//proto:batch",
        "//proto:battle",
        "//sim/batch:sink",
        "//sim/engine:result",
        "//sim/explain:notation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "stopwatch",
    hdrs = ["stopwatch.h"],
)

lanesim_library(
    name = "table",
    srcs = ["table.cc"],
    hdrs = ["table.h"],
    deps = [
        "//sim/text:grouped",
        "//sim/text:utf8",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "timeline",
    srcs = ["timeline.cc"],
    hdrs = ["timeline.h"],
    deps = [
        ":battle_tables",
        ":table",
        "//proto:replay",
        "//sim/explain:orders",
        "//sim/explain:summary",
        "//sim/explain:words",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "table_printer",
    srcs = ["table_printer.cc"],
    hdrs = ["table_printer.h"],
    deps = [
        ":labels",
        ":output",
        ":printer",
        ":table",
        "//proto:batch",
        "//service/client:layout",
        "//sim/batch:extent",
        "//sim/batch:sink",
        "//sim/engine:limits",
        "//sim/engine:result",
        "//sim/explain:notation",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "write_file",
    srcs = ["write_file.cc"],
    hdrs = ["write_file.h"],
    deps = [
        ":output",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "tls_flags",
    srcs = ["tls_flags.cc"],
    hdrs = ["tls_flags.h"],
    deps = [
        ":command",
        "//service/client:tls",
        "//service/net:address",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "serve_flags",
    srcs = ["serve_flags.cc"],
    hdrs = ["serve_flags.h"],
    deps = [
        ":command",
        ":common_flags",
        "//service/server:log",
        "//service/server:options",
        "//service/server:tls_store",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_export_command",
    srcs = ["catalog_export_command.cc"],
    hdrs = ["catalog_export_command.h"],
    deps = [
        ":command",
        ":common_flags",
        ":message_json",
        ":output",
        ":write_file",
        "//proto:catalog",
        "//sim/sheets:read",
        "//sim/sheets:write",
        "//sim/tables:to_sheets",
        "//sim/text:quote",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

lanesim_library(
    name = "battle_tables",
    srcs = ["battle_tables.cc"],
    hdrs = ["battle_tables.h"],
    deps = [
        ":table",
        "//proto:replay",
        "//sim/explain:notation",
        "//sim/explain:orders",
        "//sim/explain:summary",
        "//sim/explain:words",
        "//sim/replay:format",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "card_text",
    srcs = ["card_text.cc"],
    hdrs = ["card_text.h"],
    deps = [
        ":json_string",
        "//sim/describe:card",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "catalog_diff_command",
    srcs = ["catalog_diff_command.cc"],
    hdrs = ["catalog_diff_command.h"],
    deps = [
        ":card_text",
        ":command",
        ":common_flags",
        ":json_string",
        ":output",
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
        ":card_text",
        ":command",
        ":common_flags",
        ":json_string",
        ":output",
        ":table",
        "//sim/describe:card",
        "//sim/describe:entries",
        "//sim/explain:words",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "json_string",
    srcs = ["json_string.cc"],
    hdrs = ["json_string.h"],
    deps = ["@system//:rapidjson"],
)

lanesim_library(
    name = "catalog_audit_command",
    srcs = ["catalog_audit_command.cc"],
    hdrs = ["catalog_audit_command.h"],
    deps = [
        ":command",
        ":common_flags",
        ":message_json",
        ":output",
        ":table",
        "//proto:audit",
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
        ":command",
        ":experiment_text",
        ":input",
        ":message_json",
        ":output",
        ":progress",
        ":runs_flags",
        ":study_flags",
        ":write_file",
        "//service/pages:report_page",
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
    name = "experiment_text",
    srcs = ["experiment_text.cc"],
    hdrs = ["experiment_text.h"],
    deps = [
        ":table",
        "//proto:catalog",
        "//proto:what_if",
        "//sim/describe:diff",
        "//sim/meta:figures",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "meta_command",
    srcs = ["meta_command.cc"],
    hdrs = ["meta_command.h"],
    deps = [
        ":command",
        ":meta_files",
        ":meta_parts",
        ":output",
        ":progress",
        ":stopwatch",
        ":study_flags",
        ":table",
        ":write_file",
        "//sim/engine:inputs",
        "//sim/meta:part",
        "//sim/meta:report",
        "//sim/meta:survey",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "meta_files",
    srcs = ["meta_files.cc"],
    hdrs = ["meta_files.h"],
    deps = [
        ":input",
        ":message_json",
        ":meta_sheets",
        ":output",
        ":write_file",
        "//proto:meta",
        "//service/pages:replay_page",
        "//service/pages:report_page",
        "//sim/catalog",
        "//sim/meta:report",
        "//sim/replay:studio",
        "//sim/sheets:write",
        "//sim/text:grouped",
        "//sim/text:json_reader",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "meta_parts",
    srcs = ["meta_parts.cc"],
    hdrs = ["meta_parts.h"],
    deps = [
        "//proto:meta_part",
        "//sim/meta:part",
        "//sim/meta:survey",
        "//sim/text:file",
        "//sim/text:quote",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "meta_sheets",
    srcs = ["meta_sheets.cc"],
    hdrs = ["meta_sheets.h"],
    deps = [
        "//proto:meta",
        "//sim/sheets:sheet",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "optimize_command",
    srcs = ["optimize_command.cc"],
    hdrs = ["optimize_command.h"],
    deps = [
        ":command",
        ":deck_argument",
        ":message_json",
        ":output",
        ":progress",
        ":study_flags",
        ":table",
        "//sim/engine:inputs",
        "//sim/explain:names",
        "//sim/meta:figures",
        "//sim/meta:optimize",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "study_flags",
    srcs = ["study_flags.cc"],
    hdrs = ["study_flags.h"],
    deps = [
        ":command",
        ":common_flags",
        ":input",
        ":output",
        ":rules_flags",
        ":tls_flags",
        "//proto:meta_part",
        "//service/client:remote_batch",
        "//service/client:target",
        "//sim/batch:executor",
        "//sim/catalog",
        "//sim/engine:inputs",
        "//sim/meta:ladder",
        "//sim/meta:sample",
        "//sim/meta:venue",
        "//sim/text:file",
        "//sim/text:grouped",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "tune_command",
    srcs = ["tune_command.cc"],
    hdrs = ["tune_command.h"],
    deps = [
        ":command",
        ":message_json",
        ":output",
        ":progress",
        ":study_flags",
        ":table",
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
        ":command",
        ":common_flags",
        ":input",
        ":message_json",
        ":output",
        ":progress",
        ":runs_flags",
        ":runs_text",
        ":stopwatch",
        ":study_flags",
        ":table",
        ":timeline",
        ":write_file",
        "//service/pages:replay_page",
        "//service/pages:report_page",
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

lanesim_library(
    name = "runs_flags",
    srcs = ["runs_flags.cc"],
    hdrs = ["runs_flags.h"],
    deps = [
        ":command",
        ":study_flags",
        "//proto:run_service",
        "//sim/catalog",
        "//sim/run:bots",
        "//sim/run:simulation",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "runs_text",
    srcs = ["runs_text.cc"],
    hdrs = ["runs_text.h"],
    deps = [
        ":table",
        "//proto:run",
        "//proto:run_report",
        "//sim/describe:phrases",
        "//sim/explain:notation",
        "//sim/meta:figures",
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
        ":command",
        ":output",
        "@system//:absl",
    ],
)

lanesim_library(
    name = "demo_pages",
    srcs = ["demo_pages.cc"],
    hdrs = ["demo_pages.h"],
    deps = [
        ":meta_files",
        ":write_file",
        "//proto:batch",
        "//service/pages:replay_page",
        "//sim/meta:report",
        "//sim/meta:survey",
        "//sim/meta:venue",
        "//sim/replay:studio",
        "//sim/text:quote",
        "@system//:absl",
    ],
)
