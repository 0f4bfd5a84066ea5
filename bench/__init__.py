"""The benchmarks' reports, and the measurements of a running server."""
