"""A module for each screen, with its state, handlers and view. registry.py lists them."""
