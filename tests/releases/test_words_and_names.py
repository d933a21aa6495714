"""Release 1.0.0's sample, with the posts and the accounts that it got wrong added to it."""

import hashlib
import json
from importlib import import_module
from io import StringIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command

from games.models import Entry, Post
from tests.accounts.test_signing_in import sign_in
from tests.party import client_of


def rewritten(source, target, changes):
    """A copy of a backup, in which each function has changed the rows of its table."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        members = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(members["manifest.json"])
        for table, change in changes.items():
            name, columns = f"tables/{table}.jsonl", manifest["columns"][table]
            rows = [dict(zip(columns, json.loads(line), strict=True)) for line in members[name].splitlines()]
            change(rows)
            members[name] = "".join(f"{json.dumps(list(row.values()))}\n" for row in rows).encode()
            manifest["sha256"][name] = hashlib.sha256(members[name]).hexdigest()
        members["manifest.json"] = json.dumps(manifest)
        for name, content in members.items():
            new.writestr(name, content)
    return target


def add_namesakes(users):
    for id, name in enumerate(["Álvaro", "álvaro"], 100):
        users.append(users[0] | {"id": id, "username": name, "password": make_password(f"clave {id}")})


def lose_lines(posts):
    for post in posts:
        if post["story"]:
            post.update(story="[Ana]: ¡Corre!", story_html="", notes="- Ya", notes_html="<ul><li>Ya</li></ul>")


@pytest.fixture
def restored(transactional_db, settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path
    settings.MEDIA_ROOT, settings.KEY_FILE = tmp_path / "uploads", tmp_path / "secret_key"
    monkeypatch.setattr(import_module("games.migrations.0002_redraw_posts"), "BATCH", 3)
    changes = {"accounts_user": add_namesakes, "games_post": lose_lines}
    backup = rewritten(Path(__file__).parent / "1.0.0" / "site.zip", tmp_path / "site.zip", changes)
    call_command("restore", backup, "--overwrite", stdout=StringIO(), stderr=StringIO())


def test_vanished_lines_come_back_and_erased_ones_do_not(restored):
    worded = Post.objects.exclude(story="")
    assert worded.count() > 3
    assert set(worded.values_list("story_html", "notes_html")) == {("<p>[Ana]: ¡Corre!</p>\n", "<p>- Ya</p>\n")}
    erased = Post.objects.filter(entries__isnull=False, entries__text=None)
    assert set(erased.values_list("story_html", "notes_html")) == {("", "")}


def test_namesakes_both_sign_in_with_any_spelling(restored):
    for spelling in ("Álvaro", "álvaro", "ÁLVARO"):
        assert [sign_in(spelling, f"clave {id}").context["user"].id for id in (100, 101)] == [100, 101]


def test_a_stored_correction_is_its_roller_s(restored):
    correction = Entry.objects.get(body__contains='"corrects"', campaign__system="swade")
    roll, gm = correction.root, client_of(correction.seat.user)
    table = gm.get(f"{roll.campaign.get_absolute_url()}history.csv", {"player": roll.seat_id, "trait": "notar"})
    text = table.getvalue().decode()
    assert correction.receipt in text
    assert roll.receipt not in text
