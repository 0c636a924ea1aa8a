"""Builds the site's files from a checkout. Requires Node and the locked npm packages."""
