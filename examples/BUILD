load("//tools/build_defs:cc.bzl", "embedded_file")

package(default_visibility = ["//visibility:public"])

exports_files(glob(["**/*.json"]) + ["client.py"])

filegroup(
    name = "decks",
    srcs = glob(["decks/*.json"]),
)

embedded_file(
    name = "mid_decks",
    src = "decks/mid.json",
    function = "lanesim::examples::MidDecks",
)

filegroup(
    name = "orders",
    srcs = glob(["orders/*"]),
)

filegroup(
    name = "overlays",
    srcs = glob(["overlays/*"]),
)

filegroup(
    name = "experiments",
    srcs = glob(["experiments/*"]),
)

filegroup(
    name = "balance",
    srcs = glob(["balance/*"]),
)

filegroup(
    name = "python",
    srcs = glob(["python/*.py"]),
)

cc_binary(
    name = "c_duel",
    srcs = ["c/duel.c"],
    deps = ["//service/bindings/c:shared"],
)

filegroup(
    name = "season",
    srcs = glob(["season/**"]),
)
