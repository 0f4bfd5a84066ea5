# A run's state as it was first written, which every later release must take.
filegroup(
    name = "runs",
    srcs = glob(["format_*"]),
    visibility = ["//tests:__subpackages__"],
)
