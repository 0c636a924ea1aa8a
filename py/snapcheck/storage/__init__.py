"""Stored encounters, settings and backups. The entry point is `encounters.EncounterStore`."""
