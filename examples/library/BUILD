cc_binary(
    name = "duel",
    srcs = ["duel.cc"],
    deps = ["@lanesim//sim"],
)
