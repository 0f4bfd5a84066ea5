filegroup(
    name = "tactics",
    srcs = ["catalog.txtpb"],
    visibility = ["//tests:__subpackages__"],
)
