"""The built-in scenes (G3, G4)."""

from snapcheck.rules.scene import Action, Consequence, Scene

BRIDGE = Scene(
    name="Bridge",
    threat="the ravine",
    picture="bridge",
    support="rope",
    snap="snap",
    bank="bank",
    gaps=True,
    swings=True,
    actions=(
        Action("Stand still", "-1"),
        Action("Steady it", "-1"),
        Action("Swing sword", "+1"),
        Action("Swing axe", "+2"),
        Action("Attack a rope", "trigger"),
    ),
    supports=("West near rope", "West far rope", "East near rope", "East far rope"),
    minor=Consequence("plank", "A plank fails.", "victim", has_saving_throw=True, harm="fall"),
    initial=Consequence(
        "half hanging", "The {end} half hangs sideways.", "half", True, True, "fall"
    ),
    worse=Consequence(
        "all hanging", "The whole bridge hangs sideways.", "half", True, True, "fall"
    ),
    disastrous=Consequence(
        "a ladder", "The bridge swings down into a ladder.", "everyone", True, True, "fall"
    ),
    final=Consequence("fallen", "The bridge falls.", "everyone", harm="fall"),
)

LABORATORY = Scene(
    name="Laboratory",
    threat="volatile chemicals",
    picture="laboratory",
    support="bench",
    snap="topple",
    bank="door",
    actions=(
        Action("Stand still", "-1"),
        Action("Shield the apparatus", "-1"),
        Action("Run", "+1"),
        Action("Shoot", "+2"),
        Action("Overturn a table", "trigger"),
    ),
    supports=("West near bench", "West far bench", "East near bench", "East far bench"),
    minor=Consequence("flask", "A flask breaks.", "victim", fate="stands in broken glass"),
    initial=Consequence(
        "full of fumes", "A spill fills the {end} half with fumes.", "half", True, fate="chokes"
    ),
    worse=Consequence(
        "on fire", "Fire spreads through the room.", "everyone", True, False, "damage", "2d6"
    ),
    disastrous=Consequence(
        "blown apart", "The laboratory explodes.", "everyone", True, False, "damage", "6d6"
    ),
    final=Consequence(
        "in ruins", "The building comes down.", "everyone", harm="out", fate="is buried"
    ),
)

_IN_WATER = "is in the water"
ICE = Scene(
    name="Thin ice",
    threat="freezing water",
    picture="ice",
    support="quarter",
    snap="crack",
    bank="shore",
    gap="hole",
    gaps=True,
    actions=(
        Action("Stand still", "-1"),
        Action("Ice magic", "-1"),
        Action("Bludgeon misses", "+1"),
        Action("Fire magic", "+2"),
        Action("Attack the ice", "trigger"),
    ),
    supports=("West near quarter", "West far quarter", "East near quarter", "East far quarter"),
    minor=Consequence(
        "weak spot", "A weak spot gives way.", "victim", True, harm="out", fate=_IN_WATER
    ),
    initial=Consequence(
        "shifting", "The {end} half of the ice shifts.", "half", True, fate="slides prone"
    ),
    worse=Consequence(
        "split", "The sheet splits and slabs tilt.", "everyone", True, harm="out", fate=_IN_WATER
    ),
    disastrous=Consequence(
        "only islets", "Only drifting islets remain.", "everyone", True, harm="out", fate=_IN_WATER
    ),
    final=Consequence(
        "closed over", "The floes close over.", "everyone", harm="out", fate="is under the ice"
    ),
)

AIRSHIP = Scene(
    name="Airship",
    threat="the open sky",
    picture="airship",
    support="stay",
    snap="snap",
    bank="rigging",
    gap="hole",
    actions=(
        Action("Stand still", "-1"),
        Action("Steady it", "-1"),
        Action("Swing sword", "+1"),
        Action("Swing axe", "+2"),
        Action("Attack a stay", "trigger"),
    ),
    supports=("West near stay", "West far stay", "East near stay", "East far stay"),
    minor=Consequence("rail", "A rail gives way.", "victim", has_saving_throw=True, harm="fall"),
    initial=Consequence("listing", "The {end} half of the deck lists.", "half", True, True, "fall"),
    worse=Consequence("heeled over", "The whole deck heels over.", "everyone", True, True, "fall"),
    disastrous=Consequence(
        "hanging", "The gondola hangs by one end.", "everyone", True, True, "fall"
    ),
    final=Consequence("dropped", "The gondola drops.", "everyone", harm="fall"),
)

MINE = Scene(
    name="Mine",
    threat="the weight of the hill",
    picture="mine",
    support="prop",
    snap="buckle",
    bank="adit",
    actions=(
        Action("Stand still", "-1"),
        Action("Shore it up", "-1"),
        Action("Swing sword", "+1"),
        Action("Blast or boom", "+2"),
        Action("Attack a prop", "trigger"),
    ),
    supports=("West near prop", "West far prop", "East near prop", "East far prop"),
    minor=Consequence("rockfall", "Rocks fall.", "victim", True, False, "damage", "1d6"),
    initial=Consequence(
        "full of dust", "Dust fills the {end} half.", "half", True,
        fate="chokes and cannot see", saving_throw_name="Constitution",
    ),
    worse=Consequence(
        "shedding stone", "The roof sheds stone.", "everyone", True, False, "damage", "2d6",
        half_on_success=True, repeats=True,
    ),
    disastrous=Consequence(
        "caved in", "The gallery caves in.", "everyone", True, False, "damage", "6d6",
        half_on_success=True,
    ),
    final=Consequence(
        "buried", "The whole roof comes down.", "everyone", harm="out", fate="is buried"
    ),
)  # fmt: skip

BLANK = Scene(
    name="My scene",
    threat="the danger",
    actions=(
        Action("Stand still", "-1"),
        Action("Run", "+1"),
        Action("Heavy blow", "+2"),
        Action("Attack a support", "trigger"),
    ),
    supports=("West near support", "West far support", "East near support", "East far support"),
    minor=Consequence("mishap", "Something gives way.", "victim", True, fate="stumbles"),
    initial=Consequence("shaken", "The {end} half shakes.", "half", True, fate="stumbles"),
    worse=Consequence("failing", "The danger spreads.", "everyone", True, False, "damage", "2d6"),
    disastrous=Consequence(
        "wrecked", "Disaster strikes.", "everyone", True, False, "damage", "6d6"
    ),
    final=Consequence("lost", "All is lost.", "everyone", harm="out", fate="is lost"),
)

BUILTIN_SCENES = (BRIDGE, LABORATORY, ICE, AIRSHIP, MINE)
