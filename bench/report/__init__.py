"""Runs the benchmarks, and turns their result files into tables and charts."""
