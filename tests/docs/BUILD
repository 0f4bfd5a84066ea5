load("//tests:python_test.bzl", "python_test")

python_test(
    name = "commands_test",
    size = "medium",
    srcs = [
        "commands_test.py",
        "//:tools/flag_tables.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "//:README.md",
        "//docs",
        "//examples:balance",
        "//examples:decks",
        "//examples:request.json",
        "//examples:season",
    ],
    protos = True,
)

python_test(
    name = "python_test",
    srcs = ["python_test.py"],
    data = [
        "//docs",
        "//examples:decks",
        "//service/bindings/python",
    ],
    import_folders = ["service/bindings/python/site"],
)
