"""The table of field kinds: each one's labels, the pattern of its value, and its column titles."""

from enum import Enum

from snapcheck.roster_parser.vocabulary import SIZE_PATTERN, normalize_words

# Value patterns are lenient: values.py validates the match.
_NUMBER = r"[-+]?\d(?:[\d.,]{0,20}\d)?"
HP_NUMBER = r"[-+]?\d(?:[\d.,/d+–-]{0,20}\d)?(?: ?(?:/|of) ?\d{1,9})?"
_DICE = r" ?\([^()]{0,30}\dd\d[^(),;]{0,40}\)"  # other fields may follow a comma
_HP = rf"{HP_NUMBER}(?:,(?: and)? \d{{1,4}}(?=[,;).]|$)){{0,40}}(?: each)?(?:{_DICE})?|\?"
_ARMOUR = r"-?\d{1,9}(?!d?\d)(?:/\d\d?(?![\d ]{0,3}hp))?(?: ?\[\d\d?\])?|\?"
_INITIATIVE = rf"(?:1?d20 ?(?=[-+]))?{_NUMBER}(?!d?\d)(?: ?\(\d\d?\))?"
_ABILITY = (
    r"(?:\d{1,9}(?!d?\d)|[-+]\d{1,9}(?: \(\d\d?\))?)(?:[ \t|/]{0,3}\(?[-+]\d{1,9}\)?){0,2}"
    r"|[-—–](?= ?(?:$|[,;|]))"
)
_SAVE = r"[-+]?\d{1,9}(?![\d/]|d\d)\+?|(?=(?!for )[a-z]{3,12}:? ?[-+]?\d|[a-z] ?\d)"
_SPEED = r"\d{1,9}(?:[.,]\d)?|(?=(?:double )?near|close|far|fly|walk|swim|climb|burrow)"
_FLY = (
    r"[1-9]\d{0,3}(?: ?(?:ft\.?|feet|m\b|['’]))?|yes|(?= ?(?:$|[,;)\]]|(?:hp|ac|init):? ?[-+]?\d))"
)
_LEVEL = r"-?\d{1,3}(?:[/.]\d{1,3})?|[½¼⅛]"
_SIDE = r"(?:(?<=:)|(?<=:\s))[a-z]{2,10}(?= ?(?:$|[,;)|]))"
# "Gear Golem (50 hp)" is a creature, not a list of gear.
_LIST = r"(?<=[:\t ])(?!(?:(?-i:[A-Z])\w{1,20}[,:]? )?\(?(?:\d{1,4} ?hp|hp|ac|x\d)\b)|(?<=:)|$"
_NAME_TITLES = (
    "name|names|creature name|monster name|character name|creature|creatures|monster|monsters"
    "|character|characters|combatant|combatants|npc|who"
)
_HP_LABELS = (
    "hp|hit points|hitpoints|hit point|hit protection|max hp|hp max|average hp|avg hp"
    "|max hit points|hit point maximum|health|hps"
)
_REMARK_LABELS = (
    "att|atk|attack|attacks|full attack|melee|ranged|damage|dmg|thac0|morale|ml|al"
    "|space|reach|base atk|base attack/grapple|space/reach|special attacks|special qualities"
    "|proficiency bonus|no. appearing|number appearing|ferocity|damage bonus|abilities|type"
)
_LIST_LABELS = (
    "skills|senses|languages|immunities|immune|resistances|resist|vulnerabilities"
    "|weaknesses|weakness|damage immunities|damage resistances|damage vulnerabilities"
    "|condition immunities|defensive abilities|gear|combat gear|other gear|items|feats|sq"
    "|treasure|alignment|environment|habitat|organization|source|save as|recall knowledge"
    "|advancement|level adjustment"
)
_SAVE_LABELS = "save|save bonus|save mod|save modifier|saving throw|saves|saving throws|sv"
_BONUS_LABELS = "initiative bonus|init bonus|initiative modifier|initiative mod|init mod"
_COUNT_TITLES = "amount|how many|copies|number appearing|no appearing|number|num|no|#"


def _define_ability(short: str, names: str) -> tuple[str, str]:
    return f"{short}|{names}|{short} mod|{short} modifier", _ABILITY


def _define_save(names: str, aliases: str = "") -> tuple[str, str]:
    labels = [f"{name} {suffix}" for suffix in ("save", "save bonus") for name in names.split("|")]
    return "|".join(labels) + aliases, _SAVE


class Kind(Enum):
    """A kind of field. Of two columns of one kind, the one whose title is listed first is used."""

    def __init__(self, labels: str, pattern: str = "", column_titles: str = "") -> None:
        """`column_titles` are further labels, which would be ambiguous outside a table's header."""
        self.labels = list(filter(None, labels.split("|")))
        self.pattern = pattern
        self.titles = self.labels + list(filter(None, column_titles.split("|")))

    __hash__ = object.__hash__  # Enum hashes the name in Python, which slows every set of kinds

    NAME = "", "", _NAME_TITLES
    COUNT = "count|qty|quantity", _NUMBER, _COUNT_TITLES
    SIDE = "side", _SIDE, "team|faction|allegiance"
    HIDDEN = "", "", "hidden|hidden?|is hidden|hiding|hidden from players"
    NOTE = "", "", "note|notes|attacks|attack"
    HP = _HP_LABELS, _HP
    HP_LEFT = "current hp|hp left|current hit points", _HP
    ARMOUR = "ac|armor class|armour class|armor|armour", _ARMOUR
    INITIATIVE = "initiative|init|ini", _INITIATIVE  # a roll, or a bonus if it has a sign
    INITIATIVE_ROLL = "initiative roll", _INITIATIVE, "init roll"
    INITIATIVE_BONUS = _BONUS_LABELS, _INITIATIVE
    SPEED = "speed|spd|walking speed", _SPEED
    MOVE = "move|movement|mv", _SPEED  # a speed with no default unit
    FLY = "fly|flies|flying|fly speed|flying speed|can fly", _FLY
    SIZE = "size|size/type", rf"(?:{SIZE_PATTERN}|normal)\b"
    SAVE = _SAVE_LABELS, _SAVE, "bonus"
    STR, STR_SAVE = _define_ability("str", "strength"), _define_save("str|strength")
    DEX = _define_ability("dex", "dexterity")
    DEX_SAVE = _define_save("dex|dexterity", "|ref|ref save|reflex|reflex save")
    CON = _define_ability("con", "constitution")
    CON_SAVE = _define_save("con|constitution", "|fort|fort save|fortitude|fortitude save")
    INT, INT_SAVE = _define_ability("int", "intelligence"), _define_save("int|intelligence")
    WIS, WIS_SAVE = _define_ability("wis", "wisdom"), _define_save("wis|wisdom", "|will|will save")
    CHA, CHA_SAVE = _define_ability("cha", "charisma"), _define_save("cha|charisma")
    WIL, WIL_SAVE = _define_ability("wil", "willpower"), _define_save("wil|willpower")
    AGL, AGL_SAVE = _define_ability("agl", "agi|agility"), _define_save("agl|agi|agility")
    # These have no fixed label, and are identified by their patterns.
    CUSTOM_SAVE = "", r"[-+]?\d{1,4}(?= ?(?:$|[,;|)]))"  # labelled with the encounter's save
    MODIFIERS = "", r"S ?[-+]\d\d?(?:,? (?:[DCIW]|Ch) ?[-+]\d\d?){5}"
    TARGETS = "", r"D ?\d\d?(?:,? [WRPHBS] ?\d\d?){4}"
    FOREIGN = "", r"[^\W\d][^\d,.()]{1,30} \d{1,4}( \(.*\)| ?m\b.*)?"  # a label in another language
    # These only identify a block and its layout, and delimit the previous field.
    PERCEPTION = "perception", _NUMBER
    HIT_DICE = "hd|hit dice", r"[\d½][\dd+/*-]{0,12}"
    LEVEL = "cr|challenge|challenge rating|level|lvl|lv|creature", _LEVEL
    XP = "xp", _NUMBER
    REMARK = _REMARK_LABELS, r"(?=[-+]?\d)|(?<=:)|(?<=:\s)"
    LIST = _LIST_LABELS, _LIST


# The saving throw of each ability.
ABILITIES = {Kind[kind.name[:3]]: kind for kind in Kind if kind.name[3:] == "_SAVE"}
SAVE_KINDS = {Kind.SAVE, *ABILITIES.values()}
CORE_KINDS = {Kind.HP, Kind.ARMOUR, Kind.INITIATIVE}  # a name with one of these is a creature
SPEED_KINDS = {Kind.SPEED, Kind.MOVE}
TEXT_KINDS = {Kind.REMARK, Kind.LIST}  # a label followed by free text
DESCRIPTIVE_KINDS = {*TEXT_KINDS, Kind.LEVEL, Kind.XP, Kind.SIZE}
NOTE_KINDS = {*DESCRIPTIVE_KINDS, Kind.PERCEPTION, Kind.HIT_DICE, Kind.FOREIGN} - {Kind.SIZE}

LABELS = {label: kind for kind in Kind for label in kind.labels}
_COLUMN_KINDS = [kind for kind in Kind if kind not in NOTE_KINDS]
_COLUMNS = {title: (kind, n) for kind in _COLUMN_KINDS for n, title in enumerate(kind.titles)}


def get_column(title: str) -> tuple[Kind | None, int]:
    """Return the kind of column `title` (None if unknown), and its rank among the synonyms."""
    return _COLUMNS.get(normalize_words(title.partition("(")[0]), (None, 0))
