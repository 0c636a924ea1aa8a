"""Chooses a creature's figure, unless the GM has, from its name and size, which players see."""

import re
from typing import NamedTuple

from snapcheck.caching import cache_results
from snapcheck.rules.creature import Creature, Silhouette, Size

_SCALES: dict[Size, float] = {
    "tiny": 0.6, "small": 0.8, "medium": 1, "large": 1.25, "huge": 1.5, "gargantuan": 1.75,
}  # fmt: skip
_KEYWORDS: dict[Silhouette, str] = {
    "dragon": "dragon drake wyrm wyrmling wyvern griffon manticore roc eagle hawk bat harpy",
    "beast": "wolf wolves worg warg dog hound mastiff hyena bear owlbear boar lion tiger panther"
    " cat rat horse pony mule fox",
    "brute": "ogre troll giant ettin golem minotaur cyclops yeti ape bugbear",
    "mage": "wizard mage archmage sorcerer warlock witch druid cleric priest shaman necromancer"
    " lich cultist acolyte",
    "rogue": "rogue thief assassin ranger scout spy bandit bard monk archer",
    "warrior": "fighter knight paladin barbarian guard soldier veteran captain",
    "raider": "gnoll orc goblin hobgoblin kobold",
}
_WORD = re.compile("[a-z]+")
_BY_KEYWORD = {word: kind for kind, words in _KEYWORDS.items() for word in words.split()}


class Figure(NamedTuple):
    silhouette: Silhouette
    scale: float


def get_figure(creature: Creature) -> Figure:
    figure = _choose_figure(creature.name, creature.size)
    return figure._replace(silhouette=creature.figure) if creature.figure else figure


@cache_results(512)
def _choose_figure(name: str, size: Size) -> Figure:
    scale = _SCALES[size]
    # The last keyword is the head noun: a "giant rat" is a rat.
    for word in reversed(_WORD.findall(name.casefold())):
        if silhouette := _BY_KEYWORD.get(word) or _BY_KEYWORD.get(word.removesuffix("s")):
            return Figure(silhouette, scale)
    if scale > 1:
        return Figure("brute", scale)
    return Figure("warrior", scale)
