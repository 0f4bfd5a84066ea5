"""Tests of the real program, written with Python's unittest."""

def python_test(name, srcs, data = [], protos = False, import_folders = [], size = "small", **kwargs):
    """Runs a unittest file under Debian's Python, from the root of its runfiles.

    The environment variable LANESIM holds the absolute path of //:lanesim.
    Modules are imported by their path from the root, as in
    `from tests.e2e import harness`.

    Args:
      name: The test's name. The tests are in the file NAME.py.
      srcs: That file, and any modules that it imports.
      data: Other files that the test reads.
      protos: Whether `from lanesim.v1 import batch_pb2` and the like must work.
      import_folders: Further folders to import from, as paths from the root.
      size: Bazel's size of the test.
      **kwargs: Passed to sh_test.
    """
    imports = ["//tests:python_protos"] if protos else []
    native.sh_test(
        name = name,
        srcs = ["//tests:python_test.sh"],
        args = ["$(rootpath %s)" % label for label in ["//:lanesim", name + ".py"] + imports] + import_folders,
        data = ["//:lanesim"] + srcs + data + imports,
        size = size,
        **kwargs
    )
