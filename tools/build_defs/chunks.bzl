"""Joins source files into chunks, each of which the compiler reads as one file.

Most of the time that a small file takes to compile goes on the library headers
and templates that it shares with its neighbours. A chunk pays for them once.
"""

# Larger chunks make a cold build quicker, and the rebuild of one file slower.
_MOST_FILES = 16

def _chunk_impl(ctx):
    lines = ['#include "%s/%s"\n' % (ctx.label.package, name) for name in ctx.attr.files]
    ctx.actions.write(ctx.outputs.out, "".join(lines))

_chunk = rule(
    implementation = _chunk_impl,
    attrs = {"files": attr.string_list(), "out": attr.output()},
)

def source_chunks(name, srcs, groups = []):
    """Declares the chunks of `srcs`, which are of nearly equal length.

    Args:
      name: The start of the chunks' names.
      srcs: The .cc files, of this package.
      groups: Lists of those files, each of which becomes a chunk by itself.

    Returns:
      The names of the generated files, which include the sources by their paths.
    """
    grouped = [src for group in groups for src in group]
    rest = [src for src in srcs if src not in grouped]
    count = (len(rest) + _MOST_FILES - 1) // _MOST_FILES
    chunks = groups + [rest[len(rest) * i // count:len(rest) * (i + 1) // count] for i in range(count)]
    outs = []
    for files in chunks:
        stem = "{}_chunk_from_{}".format(name, files[0][:-len(".cc")])
        _chunk(name = stem, files = files, out = stem + ".cc", visibility = ["//visibility:private"])
        outs.append(stem + ".cc")
    return outs
