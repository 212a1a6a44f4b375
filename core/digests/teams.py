"""One key for a team, however a results table spells it."""

from __future__ import annotations

from collections.abc import Iterable

from ..rows import fold
from .games import Team

# Name: cities, then abbreviations (nba.com's, Basketball-Reference's, ESPN's).
_NBA = {
    "Hawks": ("Atlanta", "ATL"),
    "Celtics": ("Boston", "BOS"),
    "Nets": ("Brooklyn/New Jersey", "BKN BRK NJN"),
    "Hornets": ("Charlotte/New Orleans", "CHA CHO NOH"),
    "Bulls": ("Chicago", "CHI"),
    "Cavaliers": ("Cleveland", "CLE"),
    "Mavericks": ("Dallas", "DAL"),
    "Nuggets": ("Denver", "DEN"),
    "Pistons": ("Detroit", "DET"),
    "Warriors": ("Golden State", "GSW GS"),
    "Rockets": ("Houston", "HOU"),
    "Pacers": ("Indiana", "IND"),
    "Clippers": ("Los Angeles/LA/L.A.", "LAC"),
    "Lakers": ("Los Angeles/LA/L.A.", "LAL"),
    "Grizzlies": ("Memphis", "MEM"),
    "Heat": ("Miami", "MIA"),
    "Bucks": ("Milwaukee", "MIL"),
    "Timberwolves": ("Minnesota", "MIN"),
    "Pelicans": ("New Orleans", "NOP NO"),
    "Knicks": ("New York", "NYK NY"),
    "Thunder": ("Oklahoma City", "OKC"),
    "Magic": ("Orlando", "ORL"),
    "76ers": ("Philadelphia", "PHI"),
    "Suns": ("Phoenix", "PHX PHO"),
    "Trail Blazers": ("Portland", "POR"),
    "Kings": ("Sacramento", "SAC"),
    "Spurs": ("San Antonio", "SAS SA"),
    "Raptors": ("Toronto", "TOR"),
    "Jazz": ("Utah", "UTA UTAH"),
    "Wizards": ("Washington", "WAS WSH"),
}
# The Bobcats share CHA with the Hornets, and never a season's results.
_OTHER_NAMES = {
    "Bobcats": "Hornets",
    "Charlotte Bobcats": "Hornets",
    "Sixers": "76ers",
    "Blazers": "Trail Blazers",
}
_NBA_SPELLINGS = _OTHER_NAMES | {
    spelling: name
    for name, (cities, abbreviations) in _NBA.items()
    for spelling in (*(f"{city} {name}" for city in cities.split("/")), *abbreviations.split())
}


class TeamNames:
    """Resolves full names and NBA abbreviations to the name that box scores use."""

    def __init__(self, teams: Iterable[Team] = ()) -> None:
        spellings = {team.full_name: team.name for team in teams} | _NBA_SPELLINGS
        self._keys = {fold(spelling): fold(name) for spelling, name in spellings.items()}
        self._seen: dict[str, str] = {}

    def key(self, spelling: str) -> str:
        if spelling not in self._seen:
            folded = fold(spelling.replace("_", " "))
            self._seen[spelling] = self._keys.get(folded, folded)
        return self._seen[spelling]
