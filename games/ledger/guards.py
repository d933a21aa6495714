"""Triggers that make the database itself refuse to alter the ledger."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core import checks
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

# Each table with its unique keys.
TABLES: dict[str, list[tuple[str, ...]]] = {
    "games_entry": [("id",), ("campaign_id", "seq"), ("seat_id", "nonce")],
    "games_entrytext": [("entry_id",)],
    "games_link": [("id",)],
    "games_change": [("id",)],
}
ERASABLE = "games_entrytext"
MESSAGE = "the ledger is append-only"

POSTGRESQL_FUNCTION = f"""
    CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE EXCEPTION '{MESSAGE}' USING ERRCODE = 'integrity_constraint_violation'; END $$
"""


def _triggers(vendor: str) -> Iterator[tuple[str, str, str]]:
    """Each trigger's name, table and definition."""
    for table, keys in TABLES.items():
        events = ["UPDATE"] if table == ERASABLE else ["UPDATE", "DELETE"]
        if vendor == "postgresql":
            # Row triggers do not see TRUNCATE.
            when = " OR ".join([*events, "TRUNCATE"])
            yield (
                f"{table}_guard",
                table,
                f"BEFORE {when} ON {table} FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse()",
            )
            continue
        refuse = f"BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
        for event in events:
            yield f"{table}_no_{event.lower()}", table, f"BEFORE {event} ON {table} {refuse}"
        # INSERT OR REPLACE passes the update and delete triggers.
        taken = " OR ".join(
            f"EXISTS (SELECT 1 FROM {table} WHERE {' AND '.join(f'{column} = NEW.{column}' for column in key)})"
            for key in keys
        )
        yield f"{table}_no_replace", table, f"BEFORE INSERT ON {table} WHEN {taken} {refuse}"


def missing(connection: BaseDatabaseWrapper) -> list[tuple[str, str, str]]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # A trigger that is disabled, or kept for replicas, does not fire.
            cursor.execute(
                "SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A') AND pg_table_is_visible(tgrelid)"
            )
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        present = {name for (name,) in cursor.fetchall()}
    tables = connection.introspection.table_names()
    return [trigger for trigger in _triggers(connection.vendor) if trigger[1] in tables and trigger[0] not in present]


def install(connection: BaseDatabaseWrapper) -> None:
    """Only what is missing is touched, so a role that does not own the tables can start the site."""
    with connection.cursor() as cursor:
        for name, _table, definition in missing(connection):
            if connection.vendor == "postgresql":
                cursor.execute(POSTGRESQL_FUNCTION)
                cursor.execute(f"CREATE OR REPLACE TRIGGER {name} {definition}")
            else:
                cursor.execute(f"CREATE TRIGGER {name} {definition}")


def drop(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for name, table, _definition in _triggers(connection.vendor):
            cursor.execute(
                f"DROP TRIGGER IF EXISTS {name}" + (f" ON {table}" if connection.vendor == "postgresql" else "")
            )


@contextmanager
def lifted(using: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """For `delete_campaign` alone. The guards are back before the transaction ends."""
    connection = connections[using]
    with transaction.atomic(using):
        drop(connection)
        yield
        # PostgreSQL will not alter a table that has deferred checks pending.
        connection.check_constraints()
        install(connection)


def reinstall(*, using: str, **kwargs: object) -> None:
    install(connections[using])


def check(databases: Sequence[str] | None = None, **kwargs: object) -> list[checks.CheckMessage]:
    # A warning, since an error would stop the `migrate` that mends it.
    return [
        checks.Warning(f"The ledger's guard {name} is missing.", hint="Run `cubilete migrate`.", id="games.W001")
        for alias in databases or ()
        for name, _table, _definition in missing(connections[alias])
    ]
