load("//tests:python_test.bzl", "python_test")

exports_files(["harness.py"])

[
    python_test(
        name = name,
        srcs = [
            name + ".py",
            "harness.py",
        ],
        protos = True,
    )
    for name in [
        "api_test",
        "client_tls_test",
        "fleet_test",
        "load_test",
        "operations_test",
        "overload_test",
        "remote_batch_test",
        "replay_test",
        "stream_test",
    ]
]
