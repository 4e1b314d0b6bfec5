"""How fast the bot answers, and how that holds under load: `python -m benchmarks.speed`.

docs/performance.md has the method and the figures.
"""
