import json
import sys
from io import BytesIO, StringIO, TextIOWrapper
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command

from games.models import Campaign
from tests.ledger.exports import as_lines, exported


def command(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(lines, encoding="utf-8"):
        path = tmp_path / f"{uuid4()}.jsonl"
        path.write_bytes(lines if isinstance(lines, bytes) else "".join(lines).encode(encoding))
        return path

    return save


@pytest.fixture
def rows(forum):
    for reason in ("Añagaza", "Dos\u2028líneas"):
        forum.ana.do("free", reason=reason, expression="3d6")
    return exported(forum.campaign)


def test_the_demo_verifies_in_every_view_and_not_once_altered(db, saved):
    command("demo")
    assert Campaign.objects.count() == 2
    for campaign in Campaign.objects.all():
        total, whole = campaign.entries.count(), command("export_ledger", campaign.slug)
        assert command("verify", saved(whole)).startswith(f"{total} entries: {total} verified, 0 unopened, 0 erased.")
        own = command("export_ledger", campaign.slug, "--as", "Ana")
        unopened = own.count('"body":null,"text":null')
        assert unopened
        assert f"{total - unopened} verified, {unopened} unopened" in command(
            "verify", saved(own), "--since", saved(whole)
        )

        seq = campaign.entries.filter(is_roll=True, visibility="open").earliest("seq").seq
        face, result, missing = ([json.loads(line) for line in whole.splitlines()] for _ in range(3))
        face[seq]["body"]["steps"][0]["dice"][0][1] += 1
        result[seq]["body"]["steps"][0]["result"]["outcome"] = "triumph"
        del missing[seq]
        for altered in (face, result, missing):
            with pytest.raises(CommandError, match=f"^Entry {seq}: "):
                command("verify", saved(as_lines(altered)))


def test_an_unknown_campaign_member_or_post_is_named(forum):
    with pytest.raises(CommandError, match="no campaign with the slug 'nada'"):
        command("export_ledger", "nada")
    with pytest.raises(CommandError, match="no user called 'nadie'"):
        command("export_ledger", forum.campaign.slug, "--as", "nadie")
    with pytest.raises(CommandError, match="no post"):
        command("erase_post", uuid4())


def test_an_export_in_batches_is_the_same_export(forum, monkeypatch):
    whole = exported(forum.campaign, forum.ana)
    monkeypatch.setattr("games.ledger.export.BATCH", 2)
    assert exported(forum.campaign, forum.ana) == whole


def test_a_cut_tail_fails_against_a_receipt_or_an_older_export(rows, saved):
    last = len(rows) - 1
    whole, cut = saved(as_lines(rows)), saved(as_lines(rows[:-1]))
    receipts = ["--receipt", f"{last}:{rows[last]['hash']}", "--receipt", f"1:{rows[1]['hash'].upper()}"]
    assert command("verify", whole, *receipts, "--since", cut).endswith(f"Last receipt: {receipts[1]}\n")
    for held in (receipts, ["--since", whole]):
        with pytest.raises(CommandError, match=f"Entry {last}: it is missing"):
            command("verify", cut, *held)
    with pytest.raises(CommandError, match="Entry 2: it is not the entry that the receipt"):
        command("verify", whole, "--receipt", f"2:{rows[1]['hash']}")
    with pytest.raises(CommandError, match="all 64 digits"):
        command("verify", whole, "--receipt", "2:abc")


def test_a_file_verifies_however_it_was_saved_and_with_no_database(rows, saved, django_assert_num_queries):
    lines = as_lines(rows)
    files = [saved(lines, "utf-8-sig"), saved(lines, "utf-16"), saved(line[:-1] + "\r\n\r\n" for line in lines)]
    files += [saved(["\ufeff", *lines], "utf-16-be"), saved(["\r\n" * 40, *lines], "utf-16"), saved(["\n", *lines])]
    with django_assert_num_queries(0):
        assert {command("verify", file) for file in files} == {command("verify", saved(lines))}


def test_a_file_saved_in_a_windows_code_page_is_not_taken_for_a_forgery(rows, saved):
    content = "".join(as_lines(rows)).encode().replace("ñ".encode(), "ñ".encode("cp1252"))
    with pytest.raises(CommandError, match="not UTF-8"):
        command("verify", saved(content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a Cubilete ledger"),
        (b"<!doctype html>", "not a Cubilete ledger"),
        (b"[" * 100_000, "not a Cubilete ledger"),
        (b'{"format": "cubilete-ledger", "version": "1", "campaign": ""}', "not a Cubilete ledger"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b'{"format": "cubilete-ledger", "version": 2, "campaign": ""}', "version 2"),
        (b'{"format": "cubilete-ledger", "version": 1, "campaign": ""}', "no entries"),
        (b'{"format": "cubilete-ledger", "version": 1, "campaign": ""}\n{"hash', "Entry 1: its line is cut short"),
    ],
    ids=range(8),
)
def test_what_is_not_an_export_gets_a_clear_message(saved, content, message):
    with pytest.raises(CommandError, match=message):
        command("verify", saved(content))


def test_the_file_at_fault_is_named(rows, saved, tmp_path):
    older = saved(b"notes")
    with pytest.raises(CommandError, match=f"{older.name}: This is not"):
        command("verify", saved(as_lines(rows)), "--since", older)
    with pytest.raises(CommandError, match=r"Cannot read .*gone"):
        command("verify", tmp_path / "gone")


@pytest.fixture
def resolve(monkeypatch):
    def run(*cases):
        lines = b"\n\n".join(case if isinstance(case, bytes) else json.dumps(case).encode() for case in cases)
        monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(lines)))
        return [json.loads(line) for line in command("resolve").splitlines()]

    return run


TWO_DICE = {"action": "dice.free", "input": {"expression": "2d6+1"}, "dice": [3, 4]}


@pytest.mark.parametrize(
    "bad",
    [
        b"{",
        b"\xff",
        [],
        TWO_DICE | {"action": "dice.loaded"},
        TWO_DICE | {"input": {"expression": "2d"}},
        TWO_DICE | {"input": 3},
        TWO_DICE | {"dice": "34"},
        TWO_DICE | {"dice": [3]},
        TWO_DICE | {"dice": [3, 4, 5]},
        TWO_DICE | {"dice": [3, 7]},
        TWO_DICE | {"dice": [3, True]},
        TWO_DICE | {"dice": [None, {}]},
    ],
)
def test_resolve_refuses_a_bad_line_and_goes_on(resolve, bad):
    refusal, result = resolve(bad, TWO_DICE)
    assert refusal["error"] is True
    assert refusal["message"]
    assert result["total"] == 8


def test_erasing_a_post_waits_for_its_confirmation(forum, monkeypatch):
    post = forum.ana.write("Un insulto")
    monkeypatch.setattr("builtins.input", lambda question: "no")
    with pytest.raises(CommandError, match="Nothing was deleted"):
        command("erase_post", post.uuid)
    assert "Un insulto" in forum.gm.page()
    monkeypatch.setattr("builtins.input", lambda question: forum.campaign.slug)
    command("erase_post", post.uuid)
    assert "Un insulto" not in forum.gm.page()
