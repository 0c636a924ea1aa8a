"""The values that release 2.0.0 wrote into format_2/, with every stored field off its default."""

from dataclasses import replace

from snapcheck.rules import commands
from snapcheck.rules.creature import Creature, Tag
from snapcheck.rules.falling import Fall, FallRules
from snapcheck.rules.fight import Fight, InitialState, Options
from snapcheck.rules.scene import Action, Consequence, Scene

SCENE = Scene(
    name="Fly gallery",
    threat="the stage below",
    actions=(
        Action("Brace", "-1"),
        Action("Lunge", "+1"),
        Action("Leap", "+2"),
        Action("Saw a batten", "trigger"),
    ),
    supports=("Prompt line", "Cloud line", "Moon line", "Ghost line"),
    minor=Consequence("a board", "A board splits.", "victim", has_saving_throw=True, harm="fall"),
    initial=Consequence(
        name="tilted",
        text="The {end} half tilts.",
        targets="half",
        has_saving_throw=True,
        holding_exempts=True,
        harm="damage",
        damage="2d6+1",
        fate="is struck by sandbags",
        saving_throw_name="Strength",
        difficulty=15,
        half_on_success=True,
        repeats=True,
    ),
    worse=Consequence(
        "twisted", "It twists.", "everyone", has_saving_throw=True, harm="out", fate="is caught"
    ),
    disastrous=Consequence("dangling", "It dangles."),
    final=Consequence("wrecked", "It drops.", "everyone", harm="fall"),
    picture="mine",
    support="line",
    snap="part",
    bank="wing",
    gap="trap",
    gaps=True,
    swings=True,
)
OPTIONS = Options(
    ceiling=False,
    cascade=True,
    stout=True,
    one_per_round=True,
    graded=True,
    saving_throw_name="Reflex",
    saving_throw_method="under",
    difficulty=14,
    trip_margin=3,
    by_sides=True,
    metric=True,
    falls=FallRules(method="recharge", first_die=8, rounds=4, hits_from=4),
)
HERO = Creature(
    id=1,
    name="Ярослава",
    side="party",
    position=2,
    holding=True,
    acted=True,
    moved_feet=10,
    is_split=True,
    balanced=True,
    flies=True,
    bonus=3,
    score=13,
    initiative=18,
    initiative_bonus=2,
    hp=30,
    damage_taken=9,
    temp_hp=4,
    armour=16,
    speed=25,
    size="small",
    tags=(Tag("blessed", 3), Tag("prone")),
    note="Carries the lantern.\nOwes the stage manager forty silver pieces and an apology.",
    habit="-1",
)
CREATURES = (
    HERO,
    Creature(2, "Stagehand 1", position=7, status="falling", fall=Fall(240, 2, rolled=True), hp=11),
    Creature(3, "Stagehand 2", position=7, status="falling", fall=Fall(240, 3), note="Cowardly."),
    Creature(4, "Understudy", position=8, status="out", fate="is caught", down=True),
    Creature(5, "Phantom", position=9, hidden=True, size="large", habit="away"),
    Creature(6, "Critic", position=6, status="landed", fall=Fall(), is_turn_over=True),
    Creature(7, "Prompter", position=7),
)
FIGHT = Fight(
    scene=SCENE,
    spaces=10,
    depth=240,
    options=OPTIONS,
    round=3,
    momentum=4,
    lost=(0,),
    frayed=(3,),
    worn=(4,),
    gaps=(8,),
    creatures=CREATURES,
    turn=(1,),
    has_snapped=True,
    initial_state=InitialState(
        spaces=9,
        momentum=2,
        frayed=(1,),
        worn=(3,),
        gaps=(5,),
        creatures=(
            replace(HERO, position=1, damage_taken=0),
            Creature(8, "Usher", position=9, note="Left."),
        ),
    ),
)
UNORDERED_FIGHT = replace(FIGHT, turn=None)
FALLERS_FIRST = commands.SetOrder(creature_ids=(3, 1), initiatives=(20, None))
# By verb: the fight, and a command that is left pending in it.
CARDS = {
    "act": (FIGHT, commands.Act(label="Leap", effect=2, creature_id=1)),
    "act together": (FIGHT, commands.GroupAct(label="Leap", effect=2, creature_ids=(1, 7))),
    "jump": (FIGHT, commands.Jump(creature_id=7)),
    "next turn": (FIGHT, commands.NextTurn()),
    "end round": (FIGHT, commands.EndRound(has_check=False)),
    "order": (UNORDERED_FIGHT, FALLERS_FIRST),
    "check": (FIGHT, commands.ForceCheck()),
    "cut": (FIGHT, commands.Cut(support=2, creature_id=7)),
    "fall": (UNORDERED_FIGHT, commands.ResolveFall(creature_id=3)),
    "wound": (FIGHT, commands.DealDamage(creature_ids=(1, 7), amounts=(40, 2))),
    "down": (FIGHT, commands.SetDown(creature_id=1, is_down=True)),
    "edit": (FIGHT, commands.Edit(creature=replace(HERO, hp=9))),
    "remove": (FIGHT, commands.Remove(creature_ids=(1,))),
}
