"""Parses pasted text into creatures. The entry point is `parser.parse_roster`."""
