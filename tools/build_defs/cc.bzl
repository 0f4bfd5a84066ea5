"""C++ rules with the project's warnings, and generated C++."""

load(":chunks.bzl", "source_chunks")

_WARNINGS = [
    "-Wall",
    "-Wextra",
    "-Wshadow",
    # Designated initialisers leave fields at their defaults on purpose.
    "-Wno-missing-field-initializers",
    # g++ takes a source file that a chunk includes for a header. clang lacks the warning.
    "-Wno-subobject-linkage",
    # g++ 13 and 14 suspect any returned reference, if an argument was a temporary.
    "-Wno-dangling-reference",
    "-Wno-unknown-warning-option",
]

_FOR_EVERY_TEST = ["//tests/support:proto_text", "@system//:gtest_main"]

UNOPTIMISED = ["-O0", "-U_FORTIFY_SOURCE"]

# For code outside the hot paths. It compiles a quarter quicker.
LIGHTLY_OPTIMISED = ["-O1"]

def with_precompiled(target, copts, deps):
    """The arguments of a C++ rule that uses the precompiled headers `target`."""
    label = Label("//tools/build_defs:" + target)
    return {"copts": ["$(PRECOMPILED)"] + copts, "deps": deps + [label], "toolchains": [label]}

def lanesim_library(name, copts = [], deps = [], **kwargs):
    # These need few of the precompiled headers, so they compile beside them.
    if "srcs" in kwargs and native.package_name() not in ["sim/engine", "sim/base/fiber"]:
        kwargs.update(with_precompiled("for_libraries", _WARNINGS + copts, deps))
    else:
        kwargs.update(copts = _WARNINGS + copts, deps = deps)
    native.cc_library(name = name, **kwargs)

def lanesim_package(name, visibility, groups = [], deps = [], light = False, **kwargs):
    """The one library of a folder: all of its .h and .cc files, compiled in chunks.

    Args:
      name: The folder's name.
      visibility: Who may use it, besides the tests and the benchmarks.
      groups: Lists of .cc files that must form a chunk of their own, such as
        those that include a slow library's headers.
      deps: The libraries that it uses. Abseil and protobuf are always among them.
      light: Whether to compile it with LIGHTLY_OPTIMISED.
      **kwargs: Passed to cc_library.
    """
    srcs = native.glob(["*.cc"])
    lanesim_library(
        name = name,
        srcs = source_chunks(name, srcs, groups),
        hdrs = native.glob(["*.h"]),
        textual_hdrs = srcs,
        copts = LIGHTLY_OPTIMISED if light else [],
        visibility = visibility + ["//bench:__subpackages__", "//tests:__subpackages__"],
        deps = deps + ["@system//:absl", "@system//:protobuf"],
        **kwargs
    )

def lanesim_binary(name, copts = [], **kwargs):
    """A program whose malloc is mimalloc's, unless --custom_malloc names another."""
    native.cc_binary(name = name, copts = _WARNINGS + copts, malloc = "@system//:mimalloc", **kwargs)

def lanesim_test(name, srcs = None, copts = [], deps = [], size = "small", **kwargs):
    """A GoogleTest program, by default of the one file NAME.cc.

    Tests are compiled without optimisation, which would take longer than they
    run. The libraries under test keep theirs.
    """
    native.cc_test(
        name = name,
        srcs = srcs or [name + ".cc"],
        size = size,
        **dict(kwargs, **with_precompiled("for_tests", _WARNINGS + UNOPTIMISED + copts, deps + _FOR_EVERY_TEST))
    )

def embedded_file(name, src, function, **kwargs):
    """A library whose header NAME.h declares `std::string_view FUNCTION()`, the bytes of `src`.

    Args:
      name: The library's name.
      src: The file to build into the program.
      function: The function's name, with its namespace.
      **kwargs: Passed to cc_library.
    """
    namespace, _, unqualified = function.rpartition("::")
    opening = "#include <string_view>\\nnamespace {} {{\\nstd::string_view {}()".format(namespace, unqualified)
    native.genrule(
        name = name + "_source",
        srcs = [src],
        outs = [name + ".h", name + ".cc"],
        cmd = """
            printf '#pragma once\\n{opening};\\n}}\\n' > $(location {name}.h)
            {{
              printf '{opening} {{\\nstatic constexpr char kBytes[] = ""\\n'
              od -An -v -tx1 $< | sed 's/ /\\\\x/g; s/.*/"&"/'
              printf ';\\nreturn {{kBytes, sizeof kBytes - 1}};\\n}}\\n}}\\n'
            }} > $(location {name}.cc)
        """.format(name = name, opening = opening),
    )
    native.cc_library(name = name, srcs = [name + ".cc"], hdrs = [name + ".h"], **kwargs)
