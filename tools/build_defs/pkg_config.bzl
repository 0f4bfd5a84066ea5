"""Describes installed libraries to Bazel by asking pkg-config."""

_LIBRARY = """
cc_library(
    name = {name},
    defines = {defines},
    linkopts = {linkopts},
    visibility = ["//visibility:public"],
)
"""

def _ask(ctx, flag, packages):
    if not packages:
        return []
    result = ctx.execute(["pkg-config", flag] + packages)
    if result.return_code != 0:
        fail("pkg-config does not know {}; tools/packages.txt lists what to install.\n{}".format(
            ", ".join(packages),
            result.stderr,
        ))
    return {word: None for word in result.stdout.strip().split(" ") if word}.keys()

def _pkg_config_repository_impl(ctx):
    targets = []
    for name, packages in ctx.attr.libraries.items():
        targets.append(_LIBRARY.format(
            name = repr(name),
            defines = [flag[2:] for flag in _ask(ctx, "--cflags", packages) if flag.startswith("-D")],
            linkopts = ["-Wl,--as-needed"] + ctx.attr.extra_linkopts.get(name, []) + _ask(ctx, "--libs", packages),
        ))
    ctx.file("BUILD", "".join(targets))

pkg_config_repository = repository_rule(
    implementation = _pkg_config_repository_impl,
    doc = "One cc_library for each entry of `libraries`. Headers must be on the compiler's own search path.",
    attrs = {
        "extra_linkopts": attr.string_list_dict(doc = "Target name to linker flags that pkg-config does not give."),
        "libraries": attr.string_list_dict(doc = "Target name to pkg-config packages."),
    },
    environ = ["PKG_CONFIG_PATH"],
    local = True,
)
