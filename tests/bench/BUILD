load("//tests:python_test.bzl", "python_test")
load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "floor_test",
    deps = [
        "//bench:floor",
    ],
)

python_test(
    name = "measure_test",
    srcs = ["measure_test.py"],
    data = [
        "//bench:measure",
        "//bench:metered_server",
        "//bench:micro",
        "//bench:play",
        "//bench:reference_time",
        "//bench:report",
        "//bench:service",
    ],
    protos = True,
)

python_test(
    name = "rows_test",
    srcs = ["rows_test.py"],
    data = [
        "//bench:report",
        "//examples:decks",
    ],
)

python_test(
    name = "tracking_test",
    srcs = ["tracking_test.py"],
    data = [
        "format_1.json",
        "format_2.json",
        "//bench:report",
    ],
)
