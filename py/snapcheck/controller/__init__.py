"""Runs the app: dispatches taps, saves, and keeps the address, other tabs and viewers in sync."""
