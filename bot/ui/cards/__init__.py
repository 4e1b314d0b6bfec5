"""Plain functions from state to screens."""
