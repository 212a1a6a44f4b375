"""Every sentence that a grounded digest can hold. `grammar` explains the patterns.

There is none for arenas, injuries, standings, season highs or runs within a quarter:
the input has no such records, so they cannot be written. W is the winners and L the losers.
"""

from ..grammar import Grammar
from . import leads, players, teams

GRAMMAR = Grammar(leads.RULES | leads.HEADLINES | teams.RULES | players.RULES)
