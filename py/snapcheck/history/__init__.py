"""A fight in progress: its undo history, pending command and automatic dice."""
