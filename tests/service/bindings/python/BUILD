# These tests also run against an installed wheel, so they import nothing from
# other folders. Only those named with_* may need more than NumPy.

load("//tests:python_test.bzl", "python_test")

[
    python_test(
        name = file[:-len(".py")],
        srcs = [
            file,
            "common.py",
        ],
        data = [
            "//examples:decks",
            "//examples:overlays",
            "//examples:python",
            "//proto:sources",
            "//service/bindings/python",
        ],
        import_folders = [
            "service/bindings/python/site",
            package_name(),
        ],
    )
    for file in glob(["*_test.py"])
]
