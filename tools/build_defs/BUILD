# The .bzl files that the other packages load, and the precompiled headers.
load(":cc.bzl", "UNOPTIMISED")
load(":precompiled.bzl", "precompiled_headers")

package(default_visibility = ["//visibility:public"])

COMMON = [
    "algorithm",
    "array",
    "chrono",
    "cmath",
    "filesystem",
    "functional",
    "map",
    "memory",
    "mutex",
    "numeric",
    "optional",
    "set",
    "span",
    "stop_token",
    "string",
    "vector",
    "absl/algorithm/container.h",
    "absl/container/flat_hash_map.h",
    "absl/status/statusor.h",
    "absl/strings/ascii.h",
    "absl/strings/str_cat.h",
    "absl/strings/str_format.h",
    "absl/strings/str_join.h",
    "absl/strings/str_replace.h",
    "absl/strings/str_split.h",
    "google/protobuf/extension_set.h",
    "google/protobuf/generated_enum_reflection.h",
    "google/protobuf/generated_message_util.h",
    "google/protobuf/message.h",
    "google/protobuf/unknown_field_set.h",
    "lanesim/v1/batch.pb.h",
]

precompiled_headers(
    name = "for_libraries",
    headers = COMMON,
    deps = [
        "//proto:common_headers",
        "@system//:absl",
        "@system//:protobuf",
    ],
)

precompiled_headers(
    name = "for_tests",
    copts = UNOPTIMISED,
    headers = COMMON + ["gmock/gmock.h"],
    deps = [
        "//proto:common_headers",
        "@system//:absl",
        "@system//:gtest",
        "@system//:protobuf",
    ],
)
