"""Exact probabilities, computed by running the rules' own functions on every die face."""
