"""Each creature's habit (its typical action), and the forecast that is computed from them."""

from typing import NamedTuple, cast

from snapcheck.app.app import App
from snapcheck.app.forms.drafts import get_drafts, get_encounter_form_name
from snapcheck.app.pace import DEFAULT_HABITS, get_habits
from snapcheck.caching import cache_results
from snapcheck.odds.forecast import Forecast, forecast_stages
from snapcheck.rules.creature import Habit
from snapcheck.rules.limits import MAX_CREATURES

_forecast_stages = cache_results(8)(forecast_stages)


class Actor(NamedTuple):
    id: int
    name: str
    habit: Habit


def list_actors(app: App, *, from_now: bool) -> list[Actor]:
    """Return an actor for each creature, or numbered placeholders if the fight has none."""
    fight = app.session.fight
    habits = get_habits(fight.creatures)
    actors: list[tuple[int, str, Habit | None]] = [
        (c.id, c.name, habits[c.id]) for c in (fight.aboard if from_now else fight.creatures)
    ]
    if not fight.creatures:
        count = fight.momentum if from_now and fight.collapse.is_ladder else len(DEFAULT_HABITS)
        drafts = cast(dict[str, Habit], get_drafts(app, get_encounter_form_name(app, "habits")))
        numbers = range(1, min(count, MAX_CREATURES) + 1)
        actors = [(number, f"Creature {number}", drafts.get(str(number))) for number in numbers]
    down_ids = {c.id for c in fight.creatures if from_now and c.is_down}
    period = len(DEFAULT_HABITS)
    return [
        Actor(id_, name, "0" if id_ in down_ids else habit or DEFAULT_HABITS[(id_ - 1) % period])
        for id_, name, habit in actors
    ]


def forecast_rounds(app: App, *, from_now: bool) -> Forecast:
    """Forecast from the current state if `from_now`, and otherwise from an undamaged scene."""
    effects = tuple(int(a.habit) for a in list_actors(app, from_now=from_now) if a.habit != "away")
    collapse = app.session.fight.collapse._replace(headcount=len(effects))
    if not from_now:
        collapse = collapse._replace(momentum=1, lost=(), frayed=())
    return _forecast_stages(collapse.normalize_momentum(), effects)
