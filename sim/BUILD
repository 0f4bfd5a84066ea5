# The libraries that another workspace may use. docs/install.md lists their headers.
cc_library(
    name = "sim",
    visibility = ["//visibility:public"],
    deps = [
        "//proto:battle",
        "//sim/catalog",
        "//sim/catalog:builtin",
        "//sim/catalog:load",
        "//sim/catalog:resolve",
        "//sim/engine:battle",
        "//sim/engine:set_up",
        "//sim/engine:setting",
    ],
)

cc_library(
    name = "runs",
    visibility = ["//visibility:public"],
    deps = [
        ":sim",
        "//sim/run",
        "//sim/run:account",
        "//sim/run:check_state",
        "//sim/run:choices",
    ],
)

# A package's targets are visible to the layer above its own, which includes all
# that lie higher. So dependencies point one way.
package_group(
    name = "above_studies",
    packages = [
        "//bench/...",
        "//service/...",
        "//sim",
        "//tests/...",
    ],
)

package_group(
    name = "above_run",
    includes = [":above_studies"],
    packages = [
        "//sim/audit",
        "//sim/meta",
    ],
)

package_group(
    name = "above_describe",
    includes = [":above_run"],
    packages = ["//sim/run"],
)

package_group(
    name = "above_explain",
    includes = [":above_describe"],
    packages = [
        "//sim/decks",
        "//sim/describe",
    ],
)

package_group(
    name = "above_batch",
    includes = [":above_explain"],
    packages = [
        "//sim/explain",
        "//sim/tables",
    ],
)

package_group(
    name = "above_replay",
    includes = [":above_batch"],
    packages = ["//sim/batch"],
)

package_group(
    name = "above_catalog",
    includes = [":above_replay"],
    packages = ["//sim/replay"],
)

package_group(
    name = "above_engine",
    includes = [":above_catalog"],
    packages = ["//sim/catalog"],
)
