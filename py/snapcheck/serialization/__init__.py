"""The stored format of encounters, files and links, as specified in docs/format.md."""
