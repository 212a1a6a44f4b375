"""The numbers that have a fixed meaning to the network. Nothing here needs torch."""

from enum import IntEnum

PAD, UNKNOWN, START, END = range(4)
UNLABELLED = -1
ENTITY = 0  # the entity's column in a record


class Role(IntEnum):
    """What a record gives to a digest that copies it."""

    NOTHING = PAD
    PLAYER = 1  # a player's name
    TEAM = 2  # a team's name or city
    FIGURE = 3  # written only as it stands: a large number, or the weekday
    COUNT = 4  # a number that may also be spelt


class Form(IntEnum):
    """How a copied record is written. Each is a token, numbered so in a copying model's vocabulary."""

    NAME = END + 1
    DIGITS = END + 2
    WORDS = END + 3
    ORDINAL = END + 4

    @property
    def token(self) -> str:
        """What stands for the copy in a lesson's words."""
        return f"<{self.name.lower()}>"
