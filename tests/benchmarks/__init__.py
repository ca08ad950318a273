"""The speed targets, measured: ``python -m tests.benchmarks``. See docs/speed.md."""
