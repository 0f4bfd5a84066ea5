"""The repositories that a build needs, all made from what is installed."""

load(":offline.bzl", "offline_repositories")
load(":pkg_config.bzl", "pkg_config_repository")

# buildifier: disable=unnamed-macro (It declares repositories, whose names are fixed.)
def lanesim_repositories():
    """Declares `@system`, whose targets are the installed libraries and programs.

    The least versions are those of Debian 12, the oldest that the tests have run on.
    """
    offline_repositories()
    pkg_config_repository(
        name = "system",
        compiler_version = 12,
        libraries = {
            "absl": [
                "absl_strings >= 20220623",
                "absl_btree",
                "absl_cleanup",
                "absl_flat_hash_map",
                "absl_flat_hash_set",
                "absl_statusor",
                "absl_str_format",
                "absl_synchronization",
                "absl_time",
            ],
            "benchmark": ["benchmark >= 1.7"],
            "cli11": ["CLI11 >= 2.1"],
            "crypto": ["libcrypto >= 3.0"],
            "eigen": ["eigen3 >= 3.4"],
            "event": ["libevent_core >= 2.1.12"],
            "event_http": ["libevent_extra", "libevent_core >= 2.1.12"],
            "grpc": ["grpc++ >= 1.51"],
            "gtest": ["gmock >= 1.12"],
            "gtest_main": ["gmock_main"],
            "icu": ["icu-i18n", "icu-uc >= 72"],
            "isal": ["libisal >= 2.30"],
            "microhttpd": ["libmicrohttpd >= 0.9.75"],
            "nghttp2": ["libnghttp2 >= 1.52"],
            "nlopt": ["nlopt >= 2.7"],
            "prometheus": ["prometheus-cpp-core >= 1.0"],
            "protobuf": ["protobuf >= 3.21"],
            "pugixml": ["pugixml >= 1.13"],
            "rapidjson": ["RapidJSON >= 1.1"],
            "ssl": ["libssl >= 3.0"],
            "tbb": ["tbb >= 2021.8"],
            # Its pkg-config file gives no release's number.
            "xlsxwriter": ["xlsxwriter"],
            "zip": ["libzip >= 1.7"],
            "zlib": ["zlib >= 1.2.13"],
        },
        headers = {
            "boost_math": "boost/math/tools/config.hpp",
            "csv": "csv.h",
            "mimalloc": "mimalloc.h",
        },
        extra_linkopts = {
            "csv": ["-lcsv"],
            # libstdc++ comes first to keep its `new`, which calls malloc. When memory
            # runs out it throws, whereas the `new` of Debian's mimalloc aborts.
            "mimalloc": ["-Wl,--push-state,--no-as-needed,-lstdc++,-lmimalloc,--pop-state"],
        },
        programs = {
            "esbuild": "",
            "grpc_cpp_plugin": "grpc++",
            "protoc": "protobuf",
        },
    )
