load("//tests:python_test.bzl", "python_test")

python_test(
    name = "replay_page_test",
    size = "medium",
    srcs = [
        "replay_page_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "browser.py",
        "//examples:overlays",
    ],
    protos = True,
)

python_test(
    name = "report_page_test",
    size = "medium",
    srcs = [
        "report_page_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "browser.py",
        "//examples:experiments",
        "//tests/data/reports",
    ],
    protos = True,
)
