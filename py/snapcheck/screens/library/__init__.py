"""Saved encounters, files and incoming links."""
