"""The real bot against a simulated Discord, with no token and no network."""
