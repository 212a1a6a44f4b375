"""The systems that write reports, by the names that users give them."""

from enum import StrEnum


class System(StrEnum):
    """`checked`, and the paper's seven."""

    CHECKED = "checked"
    BIO = "bio"
    BIO_C = "bio-c"
    SEMI = "semi"
    SEMI_C = "semi-c"
    RULES = "rules"
    ONE2ONE = "one2one"
    HUMAN = "human"


class Engine(StrEnum):
    """What trains a linear-chain CRF."""

    TORCH = "torch"
    CRFSUITE = "crfsuite"


PAPER_SYSTEMS = tuple(system for system in System if system is not System.CHECKED)
LEARNED = tuple(system for system in System if system not in (System.RULES, System.HUMAN))
CLUSTERED = (System.CHECKED, System.BIO_C, System.SEMI_C)
TAGGERS = (System.BIO, System.BIO_C)
