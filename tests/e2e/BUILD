load("//tests:python_test.bzl", "python_test")

exports_files(["harness.py"])

[
    python_test(
        name = name,
        srcs = [
            name + ".py",
            "harness.py",
            "health.py",
            "raw_http2.py",
            "rich_status.py",
        ],
        protos = True,
    )
    for name in [
        "api_test",
        "catalog_changes_test",
        "catalog_test",
        "client_tls_test",
        "compression_test",
        "fleet_test",
        "headers_test",
        "lane_limit_test",
        "lane_use_test",
        "lifecycle_test",
        "load_test",
        "log_test",
        "odds_test",
        "operations_test",
        "overload_test",
        "oversize_test",
        "own_rules_test",
        "refits_test",
        "remote_batch_test",
        "remote_commands_test",
        "replay_test",
        "run_steps_test",
        "stream_test",
        "tls_test",
    ]
]

python_test(
    name = "runs_test",
    size = "medium",
    srcs = [
        "harness.py",
        "runs_test.py",
    ],
    data = ["//tests/data/runs"],
    protos = True,
)

python_test(
    name = "errors_test",
    srcs = [
        "errors_test.py",
        "harness.py",
        "rich_status.py",
    ],
    data = ["//docs:errors.md"],
    protos = True,
)

python_test(
    name = "callers_test",
    srcs = [
        "callers_test.py",
        "harness.py",
    ],
    data = [
        "//examples:callers.json",
        "//examples:decks/ghosts.json",
    ],
    protos = True,
)

python_test(
    name = "accounts_test",
    srcs = [
        "accounts_test.py",
        "harness.py",
        "health.py",
        "rich_status.py",
    ],
    data = ["//tests/data/accounts"],
    protos = True,
)
