//! Generates the API's types and clients. It needs `protoc` on PATH.

fn main() -> std::io::Result<()> {
    tonic_build::configure()
        .build_server(false)
        .compile_protos(&["../../proto/lanesim/v1/run_service.proto"], &["../../proto"])
}
