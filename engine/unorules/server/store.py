"""Tables and their moves in SQLite. A write has reached the operating system when it returns."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from unorules.server.limits import Refused
from unorules.server.messages import Json, encode

FORMAT = 1
APPLICATION_ID = 0x756E6F72

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    setup TEXT NOT NULL,    -- JSON: mix, seats, speed, sequel
    touched REAL NOT NULL   -- Unix time of the last change or move
);
CREATE TABLE deals (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    save TEXT NOT NULL      -- the saved match before its first move
);
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player TEXT NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoreError(Exception):
    """The database cannot be opened."""


@dataclass(frozen=True)
class Record:
    setup: Json
    deal: str | None
    moves: list[tuple[str, str]]


class Store:
    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds the seeds
            self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open {path}: {error}.") from None
        try:
            self._prepare(path)
        except sqlite3.Error as error:
            self._db.close()
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = "another server is using it" if busy else error
            raise StoreError(f"Cannot open {path}: {cause}.") from None

    def _prepare(self, path: Path) -> None:
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # one referee for each table
        [[application]] = self._db.execute("PRAGMA application_id")
        [[version]] = self._db.execute("PRAGMA user_version")
        [[objects]] = self._db.execute("SELECT count(*) FROM sqlite_master")
        if objects and application != APPLICATION_ID:
            self._db.close()
            raise StoreError(f"Cannot open {path}: it is another program's database.")
        if version > FORMAT:
            self._db.close()
            raise StoreError(f"Cannot open {path}: it has format {version}. Upgrade unorules to use it.")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.executescript("BEGIN EXCLUSIVE; COMMIT;" if objects else _SCHEMA)

    def close(self) -> None:
        self._db.close()

    def count(self) -> int:
        [[count]] = self._db.execute("SELECT count(*) FROM tables")
        return int(count)

    def read(self, table_id: str) -> Record | None:
        row = self._db.execute(
            "SELECT setup, save FROM tables LEFT JOIN deals ON table_id = id WHERE id = ?", (table_id,)
        ).fetchone()
        if row is None:
            return None
        moves = self._db.execute(
            "SELECT player, move FROM moves WHERE table_id = ? ORDER BY number", (table_id,)
        )
        return Record(json.loads(row[0]), row[1], moves.fetchall())

    def write(self, table_id: str, setup: Json, deal: str | None = None) -> None:
        with self._transaction():
            self._db.execute(
                "INSERT INTO tables VALUES (?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE SET setup = excluded.setup, touched = excluded.touched",
                (table_id, encode(setup), time.time()),
            )
            if deal is not None:
                self._db.execute("INSERT INTO deals VALUES (?, ?)", (table_id, deal))

    def add_moves(self, table_id: str, first: int, moves: Sequence[tuple[str, str]]) -> None:
        with self._transaction():
            self._db.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, ?)",
                [(table_id, number, *move) for number, move in enumerate(moves, first)],
            )
            self._db.execute("UPDATE tables SET touched = ? WHERE id = ?", (time.time(), table_id))

    def untouched_for(self, seconds: float) -> list[str]:
        rows = self._db.execute("SELECT id FROM tables WHERE touched < ?", (time.time() - seconds,))
        return [table_id for [table_id] in rows]

    def delete(self, table_id: str) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.Error as error:
            raise Refused(
                "not_stored", f"The server could not store that, so it is undone: {error}."
            ) from None
