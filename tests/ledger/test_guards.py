from pathlib import Path

import pytest
from django.core import checks
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.db.models import ProtectedError

from games.ledger import guards
from games.models import Entry, EntryText, Link
from tests.party import Party

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite's own trap")
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="PostgreSQL's own trap")


@pytest.fixture
def played(savage):
    """Every table of the ledger has rows."""
    savage.gm.do("void", roll=savage.ana.do("free", reason="Al azar", expression="d6"), reason="No")
    # PostgreSQL would refuse TRUNCATE and ALTER for the deferred checks alone.
    connection.check_constraints()
    return savage


def run(sql):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)


def assert_refused(sql):
    with pytest.raises(IntegrityError, match=guards.MESSAGE):
        run(sql)


def warnings():
    return [each for each in checks.run_checks(tags=["database"], databases=["default"]) if each.id == "games.W001"]


def test_raw_sql_cannot_change_or_remove_a_row(played):
    for table, [(key,), *_] in guards.TABLES.items():
        assert_refused(f"UPDATE {table} SET {key} = {key}")
        if table != guards.ERASABLE:
            assert_refused(f"DELETE FROM {table}")


def test_the_orm_cannot_either(played):
    entry = Entry.objects.latest("id")
    with pytest.raises(IntegrityError, match=guards.MESSAGE), transaction.atomic():
        entry.save()
    for owner in (entry, entry.post, entry.seat, played.campaign):
        with pytest.raises(ProtectedError):
            owner.delete()


@on_sqlite
def test_a_replacing_insert_is_refused_on_every_unique_key(played):
    for table in guards.TABLES:
        assert_refused(f"INSERT OR REPLACE INTO {table} SELECT * FROM {table}")
    fresh = {"id": "id + 1000", "seq": "seq + 1000", "nonce": "nonce || 'f'"}
    columns = [field.column for field in Entry._meta.concrete_fields]
    for kept in fresh:
        values = ", ".join(column if column == kept else fresh.get(column, column) for column in columns)
        assert_refused(f"INSERT OR REPLACE INTO games_entry ({', '.join(columns)}) SELECT {values} FROM games_entry")


@on_postgresql
def test_truncating_and_upserting_are_refused(played):
    for table, [(key,), *_] in guards.TABLES.items():
        assert_refused(f"TRUNCATE {table} CASCADE")
        assert_refused(f"INSERT INTO {table} TABLE {table} ON CONFLICT ({key}) DO UPDATE SET {key} = excluded.{key}")


def test_the_guards_know_every_unique_key(db):
    with connection.cursor() as cursor:
        for table, keys in guards.TABLES.items():
            constraints = connection.introspection.get_constraints(cursor, table).values()
            assert {tuple(each["columns"]) for each in constraints if each["unique"] or each["primary_key"]} == {*keys}


def test_missing_guards_are_noticed_and_migrate_puts_them_back(played):
    assert not warnings()
    guards.drop(connection)
    assert len(warnings()) >= len(guards.TABLES)
    call_command("migrate", verbosity=0)
    assert not warnings()
    assert_refused("DELETE FROM games_link")


@on_postgresql
@pytest.mark.parametrize("switch", ["DISABLE", "ENABLE REPLICA"])
def test_a_guard_that_is_switched_off_counts_as_missing(played, switch):
    run(f"ALTER TABLE games_link {switch} TRIGGER games_link_guard")
    assert len(warnings()) == 1
    guards.install(connection)
    assert_refused("DELETE FROM games_link")


def test_lifted_guards_come_back_whether_the_work_ends_well_or_not(played):
    with pytest.raises(ZeroDivisionError), guards.lifted():
        Link.objects.all().delete()[0] / 0
    assert Link.objects.exists()
    assert not warnings()
    with guards.lifted():
        Link.objects.all().delete()
    assert not Link.objects.exists()
    assert not warnings()


@on_sqlite
def test_erased_words_leave_the_database_s_files(transactional_db):
    def on_disk():
        name = Path(connection.settings_dict["NAME"])
        return b"".join(file.read_bytes() for file in name.parent.glob(f"{name.name}*") if file.suffix[-3:] != "shm")

    roll = Party("swade").ana.do("free", reason="improperio", expression="d6")
    assert b"improperio" in on_disk()
    call_command("erase_post", str(roll.post.uuid), "--no-input")
    assert not EntryText.objects.filter(entry=roll).exists()
    assert b"improperio" not in on_disk()
