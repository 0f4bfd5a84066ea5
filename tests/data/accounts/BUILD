# An account's state as first written, which every later release must take.
filegroup(
    name = "accounts",
    srcs = glob(["format_*"]),
    visibility = ["//tests:__subpackages__"],
)
