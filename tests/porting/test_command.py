"""No `db` fixture unless a test saves: pytest-django fails any other that touches the database."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from characters.models import Character
from tests.porting.samples import BANDIT, BOAR, EVERY_JSON, progeny, savagedus

TEXTS = [BANDIT.replace("−", "-"), *(json.dumps(file, indent=1, ensure_ascii=False) for file in EVERY_JSON)]


@pytest.fixture
def run(tmp_path):
    def command(content, *options):
        (file := tmp_path / "sheet").write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_character", file, *(options or ["--dry-run"]), stdout=(out := StringIO()))
        return out.getvalue()

    return command


@pytest.mark.parametrize("text", TEXTS, ids=["block", "savagedus", "swade", "progeny", "wod5e"])
def test_however_it_was_saved(run, text):
    encodings = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    saved = [*map(text.encode, encodings), text.replace("\n", "\r\n"), text.replace("\n", "\r"), f"\n \n{text}\n\n"]
    assert {run(content) for content in saved} == {run(text)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["Íñigo «el Ñu»", "Иван", "龍", "Zoë 🐺"])
def test_a_name_in_any_script(run, name, encoding):
    block = BOAR.replace("Marsh Boar", f"{name}\u200b", 1)
    assert json.loads(run(block.encode(encoding)))["name"] == name


def test_json_under_a_title_or_with_keys_in_another_case(run):
    text = json.dumps(progeny())
    assert run(f"Mi ficha\n```json\n{text}\n```") == run(text.replace('"maxHealth"', '"MAXHEALTH"')) == run(text)


def test_several_characters_are_still_one_object(run):
    printed = json.loads(run(f"{BOAR}\n{BANDIT}"))
    assert (printed["system"], printed["name"]) == ("swade", "Marsh Boar")
    assert printed["others"] == [json.loads(run(BANDIT))]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "nothing in it"),
        (TEXTS[1][:300], "cut short"),
        ('{"name": "Ana",\n "clan" "Brujah"}', "line 2, column 9"),
        ("[" * 100_000, "nested"),
        ('{"a":' * 50 + "1" + "}" * 50, "nested"),
        (" " * (2 * 1024 * 1024 + 1), "2 MB"),
        (b"%PDF-1.7", "PDF"),
        (BOAR.encode("utf-16")[:-1], "damaged"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_fails_with_its_cause(run, content, cause):
    with pytest.raises(CommandError, match=cause):
        run(content)


def test_into_a_campaign(run, savage):
    options = ("--campaign", savage.campaign.slug, "--as")
    printed = run(json.dumps(savagedus()), *options, "ana_swade")
    aunt = Character.objects.get(speaker__name="Tía Remedios", speaker__player=savage.ana.seat)
    assert aunt.get_absolute_url() in printed
    with pytest.raises(CommandError, match="no user called"):
        run(BOAR, *options, "nobody")
    with pytest.raises(CommandError, match="campaign plays Savage Worlds"):
        run(json.dumps(progeny()), *options, "gm_swade")
