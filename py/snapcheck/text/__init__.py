"""Wording, with no markup."""
