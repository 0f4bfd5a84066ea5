"""Describes installed libraries and programs to Bazel by asking pkg-config."""

load(":requirements.bzl", "find_requirements")

_LIBRARY = """
cc_library(
    name = {name},
    defines = {defines},
    linkopts = {linkopts},
    visibility = ["//visibility:public"],
    deps = {deps},
)
"""

# Bazel refuses a header from outside the workspace, unless the compiler finds
# it unasked. So the repository holds a link to each folder of headers.
_HEADERS = """
cc_library(
    name = "{name}_headers",
    hdrs = glob(["{name}/**"], allow_empty = True),
    includes = ["{name}"],
)
"""

def _flags(ctx, option, packages):
    result = ctx.execute(["pkg-config", option] + packages)
    if result.return_code != 0:
        fail("pkg-config cannot describe %s:\n%s" % (", ".join(packages), result.stderr))
    return {word: None for word in result.stdout.strip().split(" ") if word}.keys()

def _values(prefix, flags):
    return [flag[len(prefix):] for flag in flags if flag.startswith(prefix)]

def _include_folders(ctx, cflags):
    # libxlsxwriter may bring in minizip's folder, whose zip.h would hide libzip's.
    paths = [ctx.path(folder) for folder in _values("-I", cflags) if not folder.endswith("/minizip")]
    return {str(path.realpath): None for path in paths if path.exists}.keys()

def _pkg_config_repository_impl(ctx):
    headers, programs = find_requirements(ctx)

    flags = {}
    for name, requirements in ctx.attr.libraries.items():
        packages = [requirement.split(" ")[0] for requirement in requirements]
        flags[name] = _flags(ctx, "--cflags", packages), _flags(ctx, "--libs", packages)
    for name, found in headers.items():
        flags[name] = found, [flag for flag in found if flag.startswith("-L")]

    links = {}
    targets = []
    for name, (cflags, libs) in flags.items():
        folders = _include_folders(ctx, cflags)
        for folder in folders:
            if folder not in links:
                links[folder] = "include_%d" % len(links)
                ctx.symlink(folder, links[folder])
                targets.append(_HEADERS.format(name = links[folder]))
        targets.append(_LIBRARY.format(
            name = repr(name),
            defines = _values("-D", cflags),
            deps = [":%s_headers" % links[folder] for folder in folders],
            # The program finds a library where it was linked, without LD_LIBRARY_PATH.
            linkopts = ["-Wl,--as-needed"] + ["-Wl,-rpath," + folder for folder in _values("-L", libs)] +
                       ctx.attr.extra_linkopts.get(name, []) + libs,
        ))

    for name, path in programs.items():
        ctx.symlink(path, name)
    ctx.file("BUILD", "exports_files(%r)\n" % programs.keys() + "".join(targets))

pkg_config_repository = repository_rule(
    implementation = _pkg_config_repository_impl,
    doc = "One cc_library for each entry of `libraries` and of `headers`, and one file for each of `programs`.",
    attrs = {
        "compiler_version": attr.int(doc = "The least major version of the C++ compiler."),
        "extra_linkopts": attr.string_list_dict(doc = "Target name to linker flags that pkg-config does not give."),
        "headers": attr.string_dict(doc = "Target name to a header, for libraries that may have no pkg-config file."),
        "libraries": attr.string_list_dict(doc = "Target name to pkg-config packages, as `NAME` or `NAME >= VERSION`."),
        "programs": attr.string_dict(doc = "Program to the pkg-config package that installs it, or to nothing if it is on PATH."),
    },
    environ = ["CC", "PKG_CONFIG_LIBDIR", "PKG_CONFIG_PATH"],
    local = True,
)
