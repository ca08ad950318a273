"""The speed targets, measured: ``python -m tests.benchmarks``. See docs/developing/speed.md."""
