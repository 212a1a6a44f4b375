"""The corpus's tables."""

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("innings")


@MIGRATIONS()
def create_tables(db: Database) -> None:
    db.execute("CREATE TABLE innings (id TEXT PRIMARY KEY, origin TEXT NOT NULL, record TEXT NOT NULL)")
    db.execute("CREATE TABLE inning_settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL)")
