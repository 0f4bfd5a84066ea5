# A report as it was first written, which `--previous` must always take.
filegroup(
    name = "reports",
    srcs = glob(["format_*"]),
    visibility = ["//tests:__subpackages__"],
)
