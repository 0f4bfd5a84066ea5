exports_files(["python_test.sh"])

# The API as Python imports it, with health_pb2 and reflection_pb2. The generator
# is the system's, like the Python that runs the tests.
genrule(
    name = "python_protos",
    testonly = True,
    srcs = [
        "//proto:sources",
        "//service/server:grpc/health/v1/health.proto",
        "//service/server:grpc/reflection/v1/reflection.proto",
    ],
    outs = ["python_protos.zip"],
    cmd = """
        out=$$(mktemp -d)
        protoc -Iproto --python_out=$$out --grpc_out=$$out \\
            --plugin=protoc-gen-grpc=$$(command -v grpc_python_plugin) $(locations //proto:sources)
        standard=service/server/grpc
        protoc -I$$standard/health/v1 -I$$standard/reflection/v1 \\
            --python_out=$$out health.proto reflection.proto
        /usr/bin/python3 -m zipfile --create $@ $$out/*
        rm -r $$out
    """,
    visibility = ["//tests:__subpackages__"],
)
