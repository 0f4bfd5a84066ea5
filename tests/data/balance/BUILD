# A report and a saved search of `lanesim balance`, as they were first written.
filegroup(
    name = "balance",
    srcs = glob(["format_*"]),
    visibility = ["//tests:__subpackages__"],
)
