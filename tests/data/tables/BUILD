# format_1 is an export of format_1.txtpb in the tables' first format. Neither
# may change: they stand for the files that designers keep.
filegroup(
    name = "tables",
    srcs = glob(["format_*/*"]) + glob(["*.txtpb"]),
    visibility = ["//tests:__subpackages__"],
)
