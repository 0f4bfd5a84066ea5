load("//tools/build_defs:cc.bzl", "lanesim_test")

lanesim_test(
    name = "text_test",
    srcs = [
        "json_reader_test.cc",
        "text_test.cc",
    ],
    deps = [
        "//sim/text:encoding",
        "//sim/text:file",
        "//sim/text:json_reader",
        "//sim/text:number",
        "//sim/text:position",
        "//sim/text:quote",
        "//sim/text:suggest",
        "//sim/text:unicode",
        "//sim/text:utf8",
        "@system//:absl",
        "@system//:protobuf",
    ],
)
