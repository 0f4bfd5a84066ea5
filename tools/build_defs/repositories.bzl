"""The repositories that a build needs, all made from what is installed."""

load(":offline.bzl", "offline_repositories")
load(":pkg_config.bzl", "pkg_config_repository")

# buildifier: disable=unnamed-macro (It declares repositories, whose names are fixed.)
def lanesim_repositories():
    """Declares `@system`, whose targets are the libraries of tools/packages.txt."""
    offline_repositories()
    pkg_config_repository(
        name = "system",
        libraries = {
            "absl": [
                "absl_btree",
                "absl_cleanup",
                "absl_flat_hash_map",
                "absl_flat_hash_set",
                "absl_statusor",
                "absl_str_format",
                "absl_strings",
                "absl_synchronization",
                "absl_time",
            ],
            "benchmark": ["benchmark"],
            "boost_math": [],
            "civetweb": [],
            "cli11": ["CLI11"],
            "crypto": ["libcrypto"],
            "csv": [],
            "eigen": [],
            "event": ["libevent_core"],
            "grpc": ["grpc++"],
            "grpc_reflection": ["grpc++"],
            "gtest": ["gmock"],
            "gtest_main": ["gmock_main"],
            "icu": [
                "icu-i18n",
                "icu-uc",
            ],
            "isal": ["libisal"],
            "microhttpd": ["libmicrohttpd"],
            "mimalloc": [],
            "nghttp2": ["libnghttp2"],
            "nlopt": ["nlopt"],
            "prometheus": ["prometheus-cpp-core"],
            "protobuf": ["protobuf"],
            "pugixml": ["pugixml"],
            "rapidjson": ["RapidJSON"],
            "ssl": ["libssl"],
            "tbb": ["tbb"],
            "xlsxwriter": ["xlsxwriter"],
            "zip": ["libzip"],
            "zlib": ["zlib"],
        },
        # These have no pkg-config file.
        extra_linkopts = {
            "civetweb": ["-lcivetweb"],
            "csv": ["-lcsv"],
            "grpc_reflection": ["-lgrpc++_reflection"],
            # libstdc++ comes first to keep its `new`, which calls malloc. When memory
            # runs out it throws, whereas the `new` of Debian's mimalloc aborts.
            "mimalloc": ["-Wl,--push-state,--no-as-needed,-lstdc++,-lmimalloc,--pop-state"],
        },
    )
