# The Python package, which calls the C interface.

SOURCES = glob(["lanesim/*.py"]) + ["lanesim/py.typed"]

# The package with the library inside it, as a wheel installs it. To use it, put
# bazel-bin/service/bindings/python/site on PYTHONPATH.
genrule(
    name = "python",
    srcs = SOURCES + ["//service/bindings/c:liblanesim.so"],
    outs = ["site/" + name for name in SOURCES + ["lanesim/liblanesim.so"]],
    cmd = "cp $(SRCS) $(RULEDIR)/site/lanesim",
    visibility = ["//visibility:public"],
)
