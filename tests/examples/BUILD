load("//tests:python_test.bzl", "python_test")

# tools/check-deployment runs the *_check.py files, which need more than Debian has.
python_test(
    name = "client_test",
    srcs = [
        "client_test.py",
        "//examples:client.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//examples:match/ghost.json",
        "//examples:match/player.json",
        "//examples:request.json",
        "//examples:service_config.json",
    ],
    protos = True,
)
