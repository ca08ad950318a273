"""A real server under load: ``python -m tests.load``. See docs/developing/speed.md."""
