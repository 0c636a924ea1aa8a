"""Reads creatures from other tools' JSON.

`reader` reduces a document to records by the tables in `formats`. `conversion` turns records into
roster entries, for an encounter's options.
"""
