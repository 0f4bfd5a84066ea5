"""Builds a page's files into the program."""

load("//tools/build_defs:cc.bzl", "embedded_file")

# Bazel's sandbox holds links to the sources, which esbuild must not follow out
# of it. Minifying whitespace drops the comments in which esbuild names each
# source's path, so the output is the same wherever it is built. Naming the
# tsconfig keeps esbuild from searching for one.
_BUNDLE = """
    $(location @system//:esbuild) $(location {entry}) --outfile=$@ --bundle --format=esm --charset=utf8 --log-level=warning \\
      --preserve-symlinks --minify-whitespace --tsconfig=$(location tsconfig.json)
"""

def page_parts(name):
    """Defines the libraries NAME_markup, NAME_script and NAME_style for the page in the folder NAME.

    The markup is page.html. The script and the style are main.js and main.css,
    each bundled with the files that it imports.

    Args:
      name: The folder, in lower case.
    """
    for extension in ["js", "css"]:
        native.genrule(
            name = "{}_{}_bundle".format(name, extension),
            srcs = native.glob(["*." + extension, name + "/*." + extension]) + ["tsconfig.json"],
            outs = [name + "." + extension],
            cmd = _BUNDLE.format(entry = name + "/main." + extension),
            tools = ["@system//:esbuild"],
        )
    for part, src in [("markup", "/page.html"), ("script", ".js"), ("style", ".css")]:
        embedded_file(
            name = "{}_{}".format(name, part),
            src = name + src,
            function = "lanesim::pages::" + name.capitalize() + part.capitalize(),
        )
