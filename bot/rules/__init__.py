"""The arithmetic of the rules, and exact odds. The names in `__all__` are public."""

from bot.rules.contest import Result, outnumbering
from bot.rules.dice import Dice
from bot.rules.odds import Odds, Risk, death_chance, fight_odds

__all__ = ["Dice", "Odds", "Result", "Risk", "death_chance", "fight_odds", "outnumbering"]
