# The libraries that another workspace may use. docs/install.md lists their headers.
cc_library(
    name = "sim",
    visibility = ["//visibility:public"],
    deps = [
        "//proto:battle",
        "//sim/catalog",
        "//sim/engine:battle",
        "//sim/engine:setting",
    ],
)

cc_library(
    name = "runs",
    visibility = ["//visibility:public"],
    deps = [
        ":sim",
        "//sim/run",
    ],
)

# The folders of sim, from the lowest. A folder may use only those before it.
LAYERS = [
    "base",
    "engine",
    "catalog",
    "decks",
    "replay",
    "batch",
    "odds",
    "describe",
    "run",
    "audit",
    "meta",
]

# Each library is visible to "above_FOLDER": its own folder and all that lie higher.
[
    package_group(
        name = "above_" + layer,
        packages = ["//sim/%s/..." % higher for higher in LAYERS[index:]] + [
            "//bench/...",
            "//service/...",
            "//sim",
            "//tests/...",
        ],
    )
    for index, layer in enumerate(LAYERS)
]
