# Replays as the first release wrote them, which every later one must open.
# Never record them again: add files for a new format.
filegroup(
    name = "replays",
    srcs = glob(["format_*"]),
    visibility = ["//tests:__subpackages__"],
)
