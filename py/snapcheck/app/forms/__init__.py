"""Forms: their fields, and the drafts typed into them."""
