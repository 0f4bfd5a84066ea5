"""Measures a real server from outside: latency, overload, cancels and a soak."""
