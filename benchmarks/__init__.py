"""Measurements behind docs/benchmarks.md. Each module runs as python -m benchmarks.NAME."""
