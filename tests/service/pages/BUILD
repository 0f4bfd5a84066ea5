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
