"""The folder that holds a user's database and models."""

from __future__ import annotations

import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import PressboxError

if TYPE_CHECKING:
    from sqlite_utils import Database, Migrations

PACKAGE_ROOT = Path(__file__).resolve().parent.parent
WORKSPACE_VARIABLE = "PRESSBOX_WORKSPACE"
LOCK_WAIT_SECONDS = 60


class _Connections(threading.local):
    """SQLite connections belong to the thread that opened them."""

    def __init__(self) -> None:
        self.open: dict[Path, Database] = {}
        self.migrated: set[tuple[Path, str]] = set()


_connections = _Connections()


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def current(cls) -> Workspace:
        return cls(Path(os.environ.get(WORKSPACE_VARIABLE) or ".").expanduser().resolve())

    @property
    def database_path(self) -> Path:
        return self.root / "annotations" / "pressbox.db"

    @property
    def models(self) -> Path:
        return self.root / "models"

    def database(self, migrations: Migrations) -> Database:
        """This thread's connection, with one package's tables brought up to date."""
        db = self._connection()
        key = (self.root, migrations.name)
        if key not in _connections.migrated:
            _migrate(db, migrations)
            _connections.migrated.add(key)
        return db

    @contextmanager
    def transaction(self, migrations: Migrations) -> Iterator[Database]:
        """Write all or nothing. Transactions nest, and the outermost one commits."""
        with _write_lock(self.database(migrations)) as db:
            yield db

    def backup(self, destination: Path) -> None:
        """Copy the database as it stands at one moment, while others go on writing."""
        if destination.exists():
            raise PressboxError(
                f"{destination} already exists. Choose a new name.",
                f"{destination} はすでにあります。別の名前を指定してください。",
            )
        with replacing(destination) as partial, closing(sqlite3.connect(partial)) as copy:
            self._connection().conn.backup(copy)

    def _connection(self) -> Database:
        if self.root not in _connections.open:
            self.database_path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(self.database_path, timeout=LOCK_WAIT_SECONDS)
            # FULL makes a commit survive a power cut as well as a killed process.
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            )
            _connections.open[self.root] = _wrapped(connection)
        return _connections.open[self.root]


def _wrapped(connection: sqlite3.Connection) -> Database:
    from sqlite_utils import Database  # It loads pandas, which `--help` and `serve` can do without.

    return Database(connection, execute_plugins=False)


@contextmanager
def _write_lock(db: Database) -> Iterator[Database]:
    if db.conn.in_transaction:
        with db.atomic():
            yield db
        return
    # Locking at the start keeps what the transaction reads true until it writes.
    db.conn.execute("BEGIN IMMEDIATE")
    try:
        yield db
        db.conn.commit()
    except BaseException:
        db.conn.rollback()
        # A table created inside the transaction has gone with it.
        _connections.migrated.clear()
        raise


def _migrate(db: Database, migrations: Migrations) -> None:
    known = {step.name for step in migrations.pending(_wrapped(sqlite3.connect(":memory:")))}
    if any(step.name not in known for step in migrations.applied(db)):
        raise PressboxError(
            "This workspace was written by a newer Pressbox. Upgrade to open it.",
            "このワークスペースは新しい版の Pressbox で作られています。更新してから開いてください。",
        )
    if migrations.pending(db):
        with _write_lock(db):
            migrations.apply(db)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only once it is whole and on disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(data)
