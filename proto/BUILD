load("//tools/build_defs:proto.bzl", "proto_messages", "proto_services")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "sources",
    srcs = glob(["**/*.proto"]),
)

# batch.pb.h and all that it includes, for the precompiled headers.
cc_library(
    name = "common_headers",
    hdrs = ["lanesim/v1/%s.pb.h" % name for name in [
        "batch",
        "battle",
        "catalog",
        "economy",
        "error",
        "replay",
        "result",
    ]],
    includes = ["."],
    visibility = ["//tools/build_defs:__pkg__"],
)

proto_messages(
    name = "audit",
    src = "lanesim/v1/audit.proto",
    compact = True,
    deps = [":battle"],
)

proto_messages(
    name = "battle",
    src = "lanesim/v1/battle.proto",
    deps = [":catalog"],
)

proto_messages(
    name = "callers",
    src = "lanesim/v1/callers.proto",
    compact = True,
)

proto_messages(
    name = "catalog",
    src = "lanesim/v1/catalog.proto",
    deps = [":economy"],
)

proto_messages(
    name = "cli_output",
    src = "lanesim/v1/cli_output.proto",
    compact = True,
    deps = [
        ":battle",
        ":odds",
        ":replay",
    ],
)

proto_messages(
    name = "replay",
    src = "lanesim/v1/replay.proto",
    deps = [
        ":battle",
        ":catalog",
    ],
)

proto_messages(
    name = "verify",
    src = "lanesim/v1/verify.proto",
    deps = [":replay"],
)

proto_messages(
    name = "result",
    src = "lanesim/v1/result.proto",
    deps = [
        ":battle",
        ":replay",
    ],
)

proto_messages(
    name = "batch",
    src = "lanesim/v1/batch.proto",
    deps = [
        ":battle",
        ":error",
        ":result",
    ],
)

proto_messages(
    name = "error",
    src = "lanesim/v1/error.proto",
)

proto_messages(
    name = "odds",
    src = "lanesim/v1/odds.proto",
    deps = [
        ":battle",
        ":result",
    ],
)

proto_messages(
    name = "battle_service",
    src = "lanesim/v1/battle_service.proto",
    deps = [
        ":batch",
        ":battle",
        ":catalog",
        ":error",
        ":odds",
        ":result",
        ":verify",
    ],
)

proto_services(
    name = "battle_service_grpc",
    src = "lanesim/v1/battle_service.proto",
    deps = [":battle_service"],
)

proto_messages(
    name = "estimate",
    src = "lanesim/v1/estimate.proto",
    deps = [":battle"],
)

proto_messages(
    name = "match_log",
    src = "lanesim/v1/match_log.proto",
    deps = [":battle"],
)

proto_messages(
    name = "exploits",
    src = "lanesim/v1/exploits.proto",
    compact = True,
    deps = [
        ":battle",
        ":estimate",
    ],
)

proto_messages(
    name = "meta",
    src = "lanesim/v1/meta.proto",
    compact = True,
    deps = [
        ":battle",
        ":estimate",
        ":exploits",
    ],
)

proto_messages(
    name = "meta_part",
    src = "lanesim/v1/meta_part.proto",
    deps = [
        ":battle",
        ":catalog",
        ":estimate",
        ":meta",
    ],
)

proto_messages(
    name = "balance",
    src = "lanesim/v1/balance.proto",
    compact = True,
    deps = [":estimate"],
)

proto_messages(
    name = "what_if",
    src = "lanesim/v1/what_if.proto",
    compact = True,
    deps = [
        ":battle",
        ":estimate",
    ],
)

proto_messages(
    name = "economy",
    src = "lanesim/v1/economy.proto",
)

proto_messages(
    name = "run",
    src = "lanesim/v1/run.proto",
    deps = [
        ":battle",
        ":catalog",
    ],
)

proto_messages(
    name = "run_report",
    src = "lanesim/v1/run_report.proto",
    compact = True,
    deps = [
        ":catalog",
        ":estimate",
    ],
)

proto_messages(
    name = "run_service",
    src = "lanesim/v1/run_service.proto",
    deps = [
        ":battle",
        ":battle_service",
        ":run",
        ":run_report",
    ],
)

proto_services(
    name = "run_service_grpc",
    src = "lanesim/v1/run_service.proto",
    deps = [":run_service"],
)

proto_messages(
    name = "account",
    src = "lanesim/v1/account.proto",
    deps = [
        ":battle",
        ":run",
    ],
)

proto_messages(
    name = "account_service",
    src = "lanesim/v1/account_service.proto",
    deps = [
        ":account",
        ":run",
    ],
)

proto_services(
    name = "account_service_grpc",
    src = "lanesim/v1/account_service.proto",
    deps = [":account_service"],
)
