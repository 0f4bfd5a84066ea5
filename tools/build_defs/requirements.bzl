"""Finds what a build needs, and names all that is missing or too old in one error.

`ctx` is always that of a pkg_config_repository.
"""

def _ask_about_one(ctx, arguments):
    # pkgconf 1.8 would take seconds to walk through the packages that gRPC requires.
    return ctx.execute(["pkg-config"] + arguments, environment = {"PKG_CONFIG_MAXIMUM_TRAVERSE_DEPTH": "1"})

def _compiler(ctx):
    return ctx.os.environ.get("CC", "gcc")

def _flags_in_prefix(ctx, header):
    for folder in ctx.os.environ.get("PKG_CONFIG_PATH", "").split(":"):
        # This is PREFIX/share, or PREFIX/lib with perhaps a suffix.
        parent = folder.rstrip("/").rpartition("/")[0]
        prefix = parent.rpartition("/lib")[0]
        if parent.endswith("/share"):
            prefix = parent.rpartition("/")[0]
            parent = prefix + "/lib"
        if prefix not in ["", "/usr"] and ctx.path("%s/include/%s" % (prefix, header)).exists:
            return ["-I%s/include" % prefix, "-L" + parent]
    return None

def _compiles(ctx, flags):
    return ctx.execute([_compiler(ctx), "-x", "c++", "-M", "/dev/null"] + flags).return_code == 0

def _find_headers(ctx):
    """Looks for each of `headers`: by pkg-config, in the prefixes on PKG_CONFIG_PATH, and where the compiler looks.

    Args:
      ctx: The repository's context.

    Returns:
      For each target whose header was found, its -I and -L flags.
    """
    found = {}
    for name, header in ctx.attr.headers.items():
        asked = ctx.execute(["pkg-config", "--cflags-only-I", "--libs-only-L", name])
        flags = asked.stdout.strip().split(" ") if asked.return_code == 0 else _flags_in_prefix(ctx, header)
        if flags or _compiles(ctx, ["-include", header]):
            found[name] = [flag for flag in flags or [] if flag]
    return found

def _find_programs(ctx):
    """Looks for each of `programs`. A code generator must be of its library's version, so it is taken from that prefix.

    Args:
      ctx: The repository's context.

    Returns:
      The path of each program that was found.
    """
    found = {}
    for name, package in ctx.attr.programs.items():
        if package:
            path = ctx.path("%s/bin/%s" % (_ask_about_one(ctx, ["--variable=prefix", package]).stdout.strip(), name))
        else:
            path = ctx.which(name)
        if path and path.exists:
            found[name] = path
    return found

def _compiler_faults(ctx):
    version = ctx.execute([_compiler(ctx), "-dumpversion"]).stdout.strip()
    major = version.split(".")[0]
    if major.isdigit() and int(major) >= ctx.attr.compiler_version:
        return [] if _compiles(ctx, []) else ["the compiler %s cannot compile C++; install g++" % _compiler(ctx)]
    found = "is version " + version if version else "is missing"
    return ["the compiler %s %s; %d or later is needed" % (_compiler(ctx), found, ctx.attr.compiler_version)]

def _library_faults(ctx):
    faults = []
    for requirement in {each: None for listed in ctx.attr.libraries.values() for each in listed}:
        if _ask_about_one(ctx, ["--exists", requirement]).return_code == 0:
            continue
        package, _, least = requirement.partition(" >= ")
        version = _ask_about_one(ctx, ["--modversion", package]).stdout.strip()
        if version and least:
            faults.append("%s is version %s; %s or later is needed" % (package, version, least))
        else:
            faults.append("%s is missing" % requirement)
    return faults

def find_requirements(ctx):
    """Fails, with every fault, unless the compiler, the libraries and the programs will do.

    Args:
      ctx: The repository's context.

    Returns:
      The -I and -L flags of each target of `headers`, and the path of each of `programs`.
    """
    headers, programs = {}, {}
    faults = _compiler_faults(ctx)
    if ctx.which("pkg-config"):
        headers, programs = _find_headers(ctx), _find_programs(ctx)
        faults += _library_faults(ctx)
        faults += ["the header %s is missing" % header for name, header in ctx.attr.headers.items() if name not in headers]
        faults += ["the program %s is missing" % name for name in ctx.attr.programs if name not in programs]
    else:
        faults.append("the program pkg-config is missing")
    if faults:
        fail("lanesim cannot be built with what is installed:\n  {}\n{}".format(
            "\n  ".join(faults),
            "docs/building.md says how to name another prefix, and tools/packages.txt lists Debian's packages.",
        ))
    return headers, programs
