import hashlib
import json
import sqlite3
import stat
from contextlib import closing
from io import StringIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from games.ledger import guards
from games.models import Entry, Seat
from games.services.images import store_image
from notifications.models import PushKey
from notifications.push.keys import public_key
from rolls.review.audit import audit
from tests.forms import submit
from tests.games.test_lore import add_page


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := StringIO()), stderr=output)
    return output.getvalue()


def everything():
    models = apps.get_models(include_auto_created=True)
    rows = {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}
    for seat in rows["games.Seat"]:
        del seat["pending_seed"], seat["stamp"]
    return rows


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(path, contents):
    with ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def with_manifest(contents, **changes):
    return contents | {"manifest.json": json.dumps(json.loads(contents["manifest.json"]) | changes)}


def resealed(contents):
    sums = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items() if name != "manifest.json"}
    return with_manifest(contents, sha256=sums)


@pytest.fixture
def backup(table, tmp_path):
    table.ana.write("Línea uno\r\nlínea dos \u2028 🎲")
    table.ana.do("free", reason="Suerte", expression="2d6", visibility="open")
    table.image = store_image(seat=table.ana.seat, content=b"a map")
    add_page(table, text=f"![]({table.image.get_absolute_url()})", audience="chosen", readers=[table.irene])
    run("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def test_the_push_key_survives_a_restore(table, tmp_path):
    key = public_key()
    run("backup", tmp_path / "site.zip")
    PushKey.objects.all().delete()
    assert public_key() != key
    run("restore", tmp_path / "site.zip", "--overwrite")
    assert public_key() == key


def test_a_restore_gives_the_same_site_with_new_seeds(table, backup, settings):
    before, seeds = everything(), set(Seat.objects.values_list("pending_seed", flat=True))
    table.bruno.do("free", reason="Después", expression="d20", visibility="open")
    later = store_image(seat=table.ana.seat, content=b"a later map")
    table.image.file.storage.delete(table.image.file.name)

    assert "verified: 1 of 1" in run("restore", backup, "--overwrite")

    after, kept = everything(), len(before["games.Entry"])
    added = after["games.Entry"][kept:]
    del after["games.Entry"][kept:], after["games.EntryText"][kept:]
    assert after == before
    assert sorted((each["kind"], each["seat_id"]) for each in added) == [
        ("restore", seat["id"]) for seat in before["games.Seat"]
    ]
    assert not seeds & {Entry.objects.get(pk=each["id"]).data["seed"] for each in added}
    assert not Seat.objects.filter(pending_seed__in=seeds).exists()
    assert (settings.MEDIA_ROOT / table.image.file.name).read_bytes() == b"a map"
    assert not (settings.MEDIA_ROOT / later.file.name).exists()
    assert settings.KEY_FILE.read_text() == settings.SECRET_KEY
    assert {stat.S_IMODE(file.stat().st_mode) for file in (backup, settings.KEY_FILE)} == {0o600}
    assert not guards.missing(connection)
    table.ana.do("free", reason="Otra vez", expression="2d6", visibility="open")
    assert "Otra vez" in table.ana.page()
    assert audit(table.campaign).passed


def test_a_backup_from_an_earlier_release_goes_through_the_later_migrations(table, backup):
    """allauth's sixth migration puts addresses in lower case."""
    EmailAddress.objects.create(user=table.ana.user, email="Ana@Example.org")
    run("backup", backup, "--overwrite")
    contents = members(backup)
    applied = json.loads(contents["manifest.json"])["migrations"]
    earlier = [[app, name] for app, name in applied if app != "account" or name < "0006"]

    run("restore", packed(backup, with_manifest(contents, migrations=earlier)), "--overwrite")

    assert EmailAddress.objects.get().email == "ana@example.org"


def test_nothing_is_overwritten_unless_told(backup):
    with pytest.raises(CommandError, match="To replace it, pass --overwrite"):
        run("backup", backup)
    with pytest.raises(CommandError, match="already holds a site"):
        run("restore", backup)
    with pytest.raises(CommandError, match="does not exist"):
        run("backup", backup.parent / "nowhere" / "site.zip")
    with pytest.raises(CommandError, match="is a folder"):
        run("backup", backup.parent, "--overwrite")


def test_a_bad_file_is_named_for_what_it_is(backup, tmp_path):
    whole, contents, bad = backup.read_bytes(), members(backup), tmp_path / "bad.zip"
    users = "tables/accounts_user.jsonl"
    cases = [
        (b"", "not a Cubilete backup"),
        (b"SQLite format 3\0", "not a Cubilete backup"),
        (whole[: len(whole) // 2], "cut short"),
        (whole.decode(errors="replace").encode(), "changed by an editor"),
        (whole.replace(b"\n", b"\r\n"), "changed by an editor"),
        (whole[:70] + bytes(9) + whole[79:], "changed by an editor"),
        ({"letter.txt": "hola"}, "has no manifest.json"),
        ({f"site/{name}": content for name, content in contents.items()}, "packed again inside a folder"),
        ({name: content for name, content in contents.items() if name != users}, f"has lost {users}"),
        (contents | {users: contents[users].replace(b"\n", b"\r\n")}, "was changed after the backup"),
        (with_manifest(contents, version=2), "version 2 of the format"),
        (with_manifest(contents, migrations=[["games", "9999_future"]]), "later release"),
        (with_manifest(contents, columns={}), "tables are not those"),
        (resealed(contents | {"uploads/../../outside": b""}), "changed by an editor"),
    ]
    before = everything()
    for case, message in cases:
        bad.write_bytes(case) if isinstance(case, bytes) else packed(bad, case)
        with pytest.raises(CommandError, match=message):
            run("restore", bad, "--overwrite")
    with pytest.raises(CommandError, match="No such file"):
        run("restore", tmp_path / "missing.zip")
    assert everything() == before


def test_a_backup_that_does_not_verify_leaves_the_site_as_it_was(table, backup):
    contents, texts = members(backup), "tables/games_entrytext.jsonl"
    packed(backup, resealed(contents | {texts: contents[texts].replace(b"Suerte", b"Muerte")}))
    User.objects.create_user("newcomer")
    before = everything()

    with pytest.raises(CommandError, match="partida-swade does not verify"):
        run("restore", backup, "--overwrite")

    assert everything() == before
    assert not guards.missing(connection)
    assert "verified: 0 of 1" in run("restore", backup, "--overwrite", "--unverified")


def test_a_backup_names_an_upload_that_is_missing(table, tmp_path):
    kept, lost = (store_image(seat=table.ana.seat, content=content) for content in (b"kept", b"lost"))
    Path(lost.file.path).unlink()
    output = run("backup", tmp_path / "backup.zip")
    assert f"{lost.file.path} is missing" in output
    assert kept.file.name not in output


@pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite's own log")
def test_the_worker_clears_words_that_were_erased_while_someone_was_reading(table):
    post, database = table.ana.write("Lo que nunca debí escribir"), connection.settings_dict["NAME"]
    log = Path(f"{database}-wal")
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games_post").fetchall()
        submit(table.gm, f"{post.get_absolute_url()}erase/")
        assert post.story.encode() in log.read_bytes()
        reader.rollback()
        run("work", "--once")
        assert log.read_bytes() == b""
