"""The tables of the corpus, its review and its trainings."""

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("innings")


@MIGRATIONS()
def create_tables(db: Database) -> None:
    # AUTOINCREMENT never gives a number twice, so the highest one tells whether the corpus has changed.
    db.execute(
        """CREATE TABLE innings (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
            origin TEXT NOT NULL, record TEXT NOT NULL)"""
    )
    db.execute(
        """CREATE TABLE inning_decisions (
            number INTEGER PRIMARY KEY, kind TEXT NOT NULL, details TEXT NOT NULL,
            made_by TEXT NOT NULL, made_at TEXT NOT NULL, undone_by TEXT, undone_at TEXT)"""
    )
    db.execute(
        """CREATE TABLE inning_trainings (
            number INTEGER PRIMARY KEY, corpus_revision INTEGER NOT NULL, log_revision INTEGER NOT NULL)"""
    )
