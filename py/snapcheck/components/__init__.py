"""Markup that screens share."""
