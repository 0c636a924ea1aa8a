"""Size limits of an encounter. Lengths are in characters."""

MAX_CREATURES = 200
MIN_SPACES = 2
MAX_SPACES = 200
MAX_NAME_LENGTH = 80
MAX_TEXT_LENGTH = 300
MAX_TAG_LENGTH = 24
MAX_TAGS = 6  # per creature
MAX_TAG_ROUNDS = 99
MAX_NOTE_LENGTH = 2_000
MAX_TOTAL_NOTE_LENGTH = 50_000  # per encounter, with identical notes counted once
MAX_ACTIONS = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_HEIGHT_FEET = 1_000_000
MAX_STAT = 9_999  # bonuses, difficulties, hit points, initiative
MAX_COUNT = 999_999  # rounds, ids, and momentum without a ceiling
MAX_FALL_ROUNDS = 99
MAX_PACE_ROUNDS = 10
