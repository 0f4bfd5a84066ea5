load("//tests:python_test.bzl", "python_test")

[
    cc_test(
        name = name,
        size = "small",
        srcs = [
            "check.h",
            name + ".c",
        ],
        copts = [
            "-std=c99",
            "-pedantic",
            "-Wall",
            "-Wextra",
        ],
        data = ["//examples:decks"],
        linkopts = ["-pthread"],
        deps = ["//service/bindings/c:shared"],
    )
    for name in [
        "interface_test",
        "memory_test",
    ]
]

python_test(
    name = "library_test",
    srcs = ["library_test.py"],
    data = [
        "//examples:c_duel",
        "//service/bindings/c:lanesim.h",
        "//service/bindings/c:liblanesim.so",
    ],
)
