"""The play screen, with a module for each region, and the screens that are used during play."""
