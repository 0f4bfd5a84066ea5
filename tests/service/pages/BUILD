load("//tests:python_test.bzl", "python_test")

[
    python_test(
        name = name,
        size = "medium",
        timeout = "long",
        srcs = [
            name + ".py",
            "meta_nights.py",
            "//tests/e2e:harness.py",
        ],
        data = [
            "browser.py",
            "report_pages.py",
            "//tests/data/reports",
        ],
        protos = True,
        tags = ["browser"],
    )
    for name in [
        "meta_entry_test",
        "meta_page_test",
    ]
]

python_test(
    name = "balance_page_test",
    size = "medium",
    srcs = [
        "balance_page_test.py",
        "//tests/e2e:harness.py",
    ],
    data = [
        "browser.py",
        "report_pages.py",
        "//examples:decks",
        "//tests/data/balance",
    ],
    protos = True,
    tags = ["browser"],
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
        "report_pages.py",
        "//examples:experiments",
    ],
    protos = True,
    tags = ["browser"],
)

[
    python_test(
        name = name,
        size = "medium",
        srcs = [
            name + ".py",
            "replay_cases.py",
            "//tests/e2e:harness.py",
        ],
        data = [
            "browser.py",
            "//examples:overlays",
            "//tests/data/tactics",
        ],
        protos = True,
        tags = ["browser"],
    )
    for name in [
        "replay_caption_test",
        "replay_controls_test",
        "replay_korean_test",
        "replay_page_test",
    ]
]
