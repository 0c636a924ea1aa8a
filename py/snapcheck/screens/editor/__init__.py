"""Edit encounter, and the screens that it opens."""
