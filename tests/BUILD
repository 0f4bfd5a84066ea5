exports_files(["python_test.sh"])

# The API as Python imports it, with gRPC's own health_pb2 and reflection_pb2.
genrule(
    name = "python_protos",
    testonly = True,
    srcs = ["//proto:sources"],
    outs = ["python_protos.zip"],
    cmd = """
        out=$$(mktemp -d)
        protoc -Iproto --python_out=$$out --grpc_out=$$out \\
            --plugin=protoc-gen-grpc=$$(command -v grpc_python_plugin) $(SRCS)
        standard=/usr/share/grpc-proto/grpc
        protoc -I$$standard/health/v1 -I$$standard/reflection/v1alpha \\
            --python_out=$$out health.proto reflection.proto
        /usr/bin/python3 -m zipfile --create $@ $$out/*
        rm -r $$out
    """,
    visibility = ["//tests:__subpackages__"],
)
