"""Snapcheck runs a fight on a collapsing rope bridge."""
