# Replays as they were first written, which every later release must open.
# Never record them again: add files for a new format.
filegroup(
    name = "replays",
    srcs = glob(["format_*"]),
    visibility = ["//tests:__subpackages__"],
)
