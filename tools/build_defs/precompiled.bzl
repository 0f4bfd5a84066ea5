"""Common headers, compiled once for all the files that use them.

Without this, parsing the standard library, Abseil, protobuf and the generated
messages would be much of the time that each file takes to compile. Each file
still includes what it uses.
"""

_RARE_COLLECTION = " --param=ggc-min-heapsize=1048576"

def _precompiled_headers_impl(ctx):
    toolchain = ctx.attr._toolchain[cc_common.CcToolchainInfo]
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )

    # The headers and their users must be compiled with the same macros.
    libraries = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).compilation_context
    compile = {"action_name": "c++-compile", "feature_configuration": features}
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        preprocessor_defines = libraries.defines,
        system_include_directories = libraries.system_includes,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts,
    )
    compiler = cc_common.get_tool_for_action(**compile)
    header = ctx.actions.declare_file(ctx.label.name + ".h")
    compiled = ctx.actions.declare_file(header.basename + ".gch")
    names = ctx.attr.headers

    if "clang" in compiler:
        # clang would record a file's whole path, in a sandbox that is soon gone.
        # So it reads the list from its input, and gets no generated header.
        names = [name for name in names if not name.endswith(".pb.h")]
        source = "-fpch-instantiate-templates - <" + header.path

        # Its check would refuse a file that differs only in a sanitizer's option.
        use = "-include-pch %s -Xclang -fno-validate-pch" % compiled.path
    else:
        # g++ takes the compiled form if the flags allow, and otherwise the text.
        source = header.path
        use = "-include " + header.path

        # It is about 15% quicker if it collects no garbage until it holds 1 GiB.
        source += _RARE_COLLECTION
        use += _RARE_COLLECTION

        # Bazel compiles a file again only if a header that the compiler listed
        # has changed. g++ lists the precompiled ones only when told to, twice.
        source += " -MD -MF /dev/null"
        use += " -fpch-deps"

    ctx.actions.write(header, "".join(["#include <%s>\n" % name for name in names]))
    ctx.actions.run_shell(
        command = '%s "$@" %s' % (compiler, source),
        arguments = cc_common.get_memory_inefficient_command_line(variables = variables, **compile) +
                    ["-x", "c++-header", "-o", compiled.path],
        inputs = depset([header], transitive = [toolchain.all_files, libraries.headers]),
        outputs = [compiled],
        use_default_shell_env = True,
        mnemonic = "CppPrecompile",
    )
    return [
        CcInfo(compilation_context = cc_common.create_compilation_context(
            headers = depset([header, compiled], transitive = [libraries.headers]),
            defines = libraries.defines,
            system_includes = libraries.system_includes,
        )),
        platform_common.TemplateVariableInfo({"PRECOMPILED": use}),
    ]

precompiled_headers = rule(
    implementation = _precompiled_headers_impl,
    doc = "List it in `deps` and `toolchains`, and put $(PRECOMPILED) into `copts`.",
    attrs = {
        "copts": attr.string_list(doc = "Those of its users that affect the language."),
        "deps": attr.label_list(providers = [CcInfo], doc = "The headers' libraries. They are not linked."),
        "headers": attr.string_list(doc = "The headers, as #include names them."),
        "_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    fragments = ["cpp"],
)
