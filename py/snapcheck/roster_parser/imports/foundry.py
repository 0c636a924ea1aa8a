"""Derives the fields that Foundry's game systems share: the side, and whether it is hidden."""

from collections.abc import Sequence

from snapcheck.roster_parser.imports.paths import Record, find_values, get_value

_FRIENDLY, _NEUTRAL, _SECRET = 1, 0, -2  # token dispositions
_HIDDEN_STATUSES = ("hidden", "hiding", "invisible", "undetected", "unnoticed")


def derive_token_fields(actor: object, statuses: Sequence[object]) -> Record:
    """`statuses` has the ids of the actor's active conditions."""
    disposition = get_value(actor, "prototypeToken.disposition")
    alliance = get_value(actor, "system.details.alliance")
    is_party = get_value(actor, "type") in ("character", "familiar") or disposition == _FRIENDLY
    is_party = alliance == "party" if alliance else is_party
    causes = [status for status in _HIDDEN_STATUSES if status in statuses]
    causes += ["secret"] * (disposition == _SECRET)
    guesses = [f"It is {cause} in Foundry, so it arrives hidden." for cause in causes[:1]]
    if disposition == _NEUTRAL and not (is_party or alliance):
        guesses.append("It is neutral in Foundry, and arrives as a foe.")
    return {
        "side": "party" if is_party else "foes",
        "hidden": bool(causes) or any(find_values(actor, "hidden|prototypeToken.hidden")),
        "guesses": guesses,
    }


def describe_effects(effects: Sequence[object]) -> list[str]:
    """Return a guess that names `effects`, which are not applied, unless there is none."""
    names = dict.fromkeys(str(get_value(effect, "name|label") or "unnamed") for effect in effects)
    return [f"Its numbers leave out these effects: {', '.join(names)}."] if names else []
