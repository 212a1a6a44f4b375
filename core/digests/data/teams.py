"""One key for a team, however a results table spells it."""

from __future__ import annotations

import datetime
from collections.abc import Iterable

from ...io.reading import column_name
from .games import Team, season_of

# Name: cities, then abbreviations (nba.com's, Basketball-Reference's, ESPN's).
NBA = {
    "Hawks": ("Atlanta", "ATL"),
    "Celtics": ("Boston", "BOS"),
    "Nets": ("Brooklyn/New Jersey", "BKN BRK NJN"),
    "Hornets": ("Charlotte", "CHA CHO"),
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
    "Pelicans": ("New Orleans", "NOP NO NOH NOK"),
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
# Charlotte's team was the Bobcats until 2014, and New Orleans' was the Hornets in these years.
NEW_ORLEANS_HORNETS = range(2002, 2013)
_OTHER_NAMES = {
    "Bobcats": "Hornets",
    "Charlotte Bobcats": "Hornets",
    "New Orleans Hornets": "Pelicans",
    "Sixers": "76ers",
    "Blazers": "Trail Blazers",
}
_NBA_SPELLINGS = _OTHER_NAMES | {
    spelling: name
    for name, (cities, abbreviations) in NBA.items()
    for spelling in (*(f"{city} {name}" for city in cities.split("/")), *abbreviations.split())
}


class TeamNames:
    """Resolves full names and NBA abbreviations to the name that box scores use."""

    def __init__(self, teams: Iterable[Team] = ()) -> None:
        spellings = {team.full_name: team.name for team in teams} | _NBA_SPELLINGS
        self._keys = {column_name(spelling): column_name(name) for spelling, name in spellings.items()}

    def key(self, spelling: str, date: datetime.date) -> str:
        folded = column_name(spelling)
        if folded == "hornets" and season_of(date) in NEW_ORLEANS_HORNETS:
            return "pelicans"
        return self._keys.get(folded, folded)
