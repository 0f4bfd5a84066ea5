"""Builds a page's files into the program."""

load("//tools/build_defs:cc.bzl", "embedded_file")

def page_parts(name):
    """The libraries NAME_markup, NAME_script and NAME_style, of the folder NAME.

    The modules become one by losing their imports. So each import is one line,
    top-level names are unique, and only main.js, which is last, runs anything.

    Args:
      name: The folder, in lower case.
    """
    main = name + "/main.js"
    native.genrule(
        name = name + "_joined_script",
        srcs = ["dom.js"] + native.glob([name + "/*.js"], exclude = [main]) + [main],
        outs = [name + ".js"],
        cmd = "sed '/^import /d' $(SRCS) > $@",
    )
    native.genrule(
        name = name + "_joined_style",
        srcs = native.glob([name + "/*.css"]),
        outs = [name + ".css"],
        cmd = "cat $(SRCS) > $@",
    )
    for part, src in [("markup", "/page.html"), ("script", ".js"), ("style", ".css")]:
        embedded_file(
            name = "{}_{}".format(name, part),
            src = name + src,
            function = "lanesim::pages::" + name.capitalize() + part.capitalize(),
        )
