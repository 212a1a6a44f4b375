"""The tables that hold games, results and systems' outputs."""

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("digests")


@MIGRATIONS()
def create_tables(db: Database) -> None:
    """Games, results and outputs."""
    for statement in (
        # A row of an imported file. `part` is the original split's, where the file names one.
        """CREATE TABLE digest_games (
            id INTEGER PRIMARY KEY, source TEXT NOT NULL, part TEXT, generated INTEGER NOT NULL,
            key TEXT NOT NULL, date TEXT NOT NULL, home TEXT NOT NULL, vis TEXT NOT NULL,
            has_summary INTEGER NOT NULL, fingerprint TEXT NOT NULL, season INTEGER NOT NULL,
            result TEXT NOT NULL, game BLOB NOT NULL)""",
        "CREATE INDEX digest_games_by_date ON digest_games (date)",
        """CREATE TABLE digest_results (
            date TEXT NOT NULL, teams TEXT NOT NULL, season INTEGER NOT NULL, result TEXT NOT NULL,
            PRIMARY KEY (date, teams))""",
        """CREATE TABLE digest_outputs (
            system TEXT NOT NULL, position INTEGER NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL,
            game BLOB NOT NULL, PRIMARY KEY (system, position))""",
    ):
        db.execute(statement)
