filegroup(
    name = "plants",
    srcs = glob(["*.txtpb"]),
    visibility = ["//tests:__subpackages__"],
)
