"""Benchmarks. `python -m bench NAME` runs the `main()` of module NAME."""
