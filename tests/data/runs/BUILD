# A run's state, a log and its catalog as first written, which every later release must take.
filegroup(
    name = "runs",
    srcs = glob(["format_*"]),
    visibility = ["//tests:__subpackages__"],
)
