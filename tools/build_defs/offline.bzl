"""Local stand-ins for the repositories that Bazel would otherwise download.

Bazel's own BUILD files load rules_cc, rules_java and the like even when a
project uses only native rules. Declaring those names first keeps the build off
the network.
"""

_FORWARDED_RULES = {
    "cc": [
        "cc_binary",
        "cc_import",
        "cc_library",
        "cc_proto_library",
        "cc_test",
        "cc_toolchain",
        "cc_toolchain_suite",
    ],
    "java": [
        "java_binary",
        "java_import",
        "java_library",
        "java_proto_library",
        "java_runtime",
        "java_test",
        "java_toolchain",
    ],
    "python": ["py_binary", "py_library", "py_runtime", "py_test"],
}

_COVERAGE_TOOLS = """
package(default_visibility = ["//visibility:public"])
filegroup(name = "coverage_report_generator")
filegroup(name = "lcov_merger")
"""

def _files_repository_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text, executable = False)

_files_repository = repository_rule(
    implementation = _files_repository_impl,
    attrs = {"files": attr.string_dict()},
)

# buildifier: disable=unnamed-macro (It declares repositories, whose names are fixed.)
def offline_repositories():
    """Declares the stand-ins."""
    for language, rules in _FORWARDED_RULES.items():
        macros = ["def {0}(**kwargs):\n    native.{0}(**kwargs)\n".format(rule) for rule in rules]
        _files_repository(
            name = "rules_" + language,
            files = {
                "BUILD": "",
                language + "/BUILD": "",
                language + "/defs.bzl": "\n".join(macros),
            },
        )
    _files_repository(name = "remote_coverage_tools", files = {"BUILD": _COVERAGE_TOOLS})

    # Only Bazel 7 loads this one, for rules that describe its own .bzl files.
    _files_repository(
        name = "bazel_skylib",
        files = {"BUILD": "", "bzl_library.bzl": "def bzl_library(name, **_):\n    native.filegroup(name = name)\n"},
    )
