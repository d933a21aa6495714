from copy import deepcopy

import pytest
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.models import Character
from games.ledger import guards
from games.ledger.dice import SeededDice
from games.ledger.format import digest
from games.models import Entry
from rolls.verifier import Broken, Receipt, verify
from tests.forms import submit
from tests.ledger.exports import as_lines, exported, rehash
from tests.party import Party


@pytest.fixture
def rows(db):
    """With real dice, so that a forged seed gives real faces."""
    party = Party("swade")
    for member in (party.ana, party.bruno, party.gm):
        roll = member.do("swade.trait", reason="Trepar", die="d8", wild=True)
        member.do("swade.attack", reason="Tajo", die="d8", wild=True, difficulty=4, damage="2d6", toughness=5)
        party.gm.do("correct", roll=roll, modifier=2)
    party.gm.do("annotate", roll=roll, reason="La última")
    return exported(party.campaign)


def step_of(row):
    return row["body"]["steps"][0]


def face(rows, seq, n):
    die = step_of(rows[seq])["dice"][n % 2]
    die[1] = (die[1] + n % (die[0] - 1)) % die[0] + 1


def input_(rows, seq, n):
    step_of(rows[seq])["input"]["modifier"] += 1 + n % 9


def result(rows, seq, n):
    step_of(rows[seq])["result"]["totals"][0] += 1 + n


def seed(rows, seq, n):
    body, step = rows[seq]["body"], step_of(rows[seq])
    body["seed"] = digest("forged", str(n))
    body["steps"] = [SeededDice(body["seed"], body["nonce"]).run(step["action"], step["input"])]


def reason(rows, seq, n):
    rows[seq]["text"]["reason"] += str(n)


def text_dropped(rows, seq, n):
    rows[seq]["text"] = None


def order(rows, seq, n):
    other = seq + 1 + n % (len(rows) - 1 - seq)
    rows[seq], rows[other] = rows[other], rows[seq]


def removed(rows, seq, n):
    del rows[seq]


def doubled(rows, seq, n):
    rows.insert(seq, rows[seq - 1])


OF_THE_DICE = [face, input_, result, seed]
ALTERATIONS = [(each, False) for each in (*OF_THE_DICE, reason, text_dropped, order, removed, doubled)]
ALTERATIONS += [(each, True) for each in OF_THE_DICE]


def named(rows, *receipts):
    with pytest.raises(Broken) as broken:
        verify(as_lines(rows), receipts)
    return broken.value.seq


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(which=st.integers(0, 8), n=st.integers(0, 1000))
def test_any_one_alteration_is_named_even_with_the_hashes_recomputed(rows, which, n):
    seq = [seq for seq, row in enumerate(rows) if seq and row["body"]["steps"]][which]
    assert verify(as_lines(rows)).verified == len(rows) - 1
    for alter, rehashed in ALTERATIONS:
        altered = deepcopy(rows)
        alter(altered, seq, n)
        if rehashed:
            rehash(altered, seq)
        assert named(altered) == seq, alter


def test_a_rewrite_that_follows_the_rules_is_exposed_only_by_a_receipt(rows):
    last = len(rows) - 1
    receipt = Receipt(last, rows[last]["hash"])
    reason(rows, last - 2, 0)
    rehash(rows, last - 2)
    assert verify(as_lines(rows)).entries == named(rows, receipt) == last


def sealed_alone(row):
    """Its own hashes agree, and the entries after it are left as they were."""
    rehash([{"hash": row["envelope"]["prev"]}, row], 1)


def test_an_entry_rewritten_with_its_own_hashes_is_exposed_by_the_next(rows):
    reason(rows, 5, 0)
    sealed_alone(rows[5])
    with pytest.raises(Broken, match=r" 6: no enlaza con"):
        verify(as_lines(rows))


def test_an_envelope_must_match_its_hash(rows):
    rows[-1]["envelope"]["next_seed"] = digest("seed", "mine")
    assert named(rows) == len(rows) - 1


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("envelope", "campaign", "00000000-0000-4000-8000-000000000000"),
        ("envelope", "v", 2),
        ("envelope", "seq", "last"),
        ("body", "nonce", "abc"),
        ("body", "steps", None),
    ],
)
def test_a_last_entry_of_another_campaign_version_or_shape_is_named(rows, part, key, value):
    rows[-1][part][key] = value
    sealed_alone(rows[-1])
    assert named(rows) == len(rows) - 1


@pytest.mark.parametrize(("key", "value"), [("rules", 99), ("corrects", 10_000), ("corrects", -1)])
def test_a_correction_under_unknown_rules_or_of_no_earlier_entry_is_named(rows, key, value):
    seq = len(rows) - 2
    rows[seq]["body"][key] = value
    rehash(rows, seq)
    assert named(rows) == seq


def test_a_correction_verifies_for_a_reader_to_whom_its_roll_is_closed(rows):
    corrected = rows[rows[-2]["body"]["corrects"]]
    corrected["body"] = corrected["text"] = None
    report = verify(as_lines(rows))
    assert (report.hidden, report.verified) == (1, len(rows) - 2)


def test_a_correction_cannot_throw_new_dice(rows):
    seq = len(rows) - 2
    body, step = rows[seq]["body"], step_of(rows[seq])
    body["steps"] = [SeededDice(body["seed"], body["nonce"]).run(step["action"], step["input"]) | {"reused": []}]
    rehash(rows, seq)
    assert named(rows) == seq


def test_a_seat_s_first_entry_cannot_roll(rows):
    body = rows[1]["body"]
    body["steps"] = [SeededDice(body["seed"], body["nonce"]).run("dice.free", {"expression": "d6"})]
    rehash(rows, 1)
    assert named(rows) == 1


def test_a_reroll_cannot_misquote_the_roll_that_it_repeats(savage, roll, dice):
    savage.gm.do("swade.session")
    first = roll(savage.ana, 2, 3)
    dice(5, 1)
    seq = savage.ana.do("swade.reroll", roll=first).seq
    rows = exported(savage.campaign)
    step_of(rows[seq])["input"]["previous"] = [1]
    rehash(rows, seq)
    assert named(rows) == seq


def test_a_repeated_key_is_refused(rows):
    lines = as_lines(rows)
    lines[2] = lines[2].replace('"text": {', '"text": {"reason": "Otra", ')
    with pytest.raises(Broken, match=r" 2: "):
        verify(lines)


def test_every_view_verifies_after_a_correction_a_reveal_and_an_erasure(forum, roll):
    hidden, kept = (roll(forum.ana, 3, 2, visibility="private") for _ in range(2))
    correction = forum.gm.do("correct", roll=hidden, modifier=2)
    forum.gm.do("reveal", roll=hidden)
    submit(forum.gm, f"{hidden.post.get_absolute_url()}erase/")
    for member in (None, forum.ana, forum.bruno):
        rows = exported(forum.campaign, member)
        assert verify(as_lines(rows)).erased == 2
        assert rows[correction.seq]["body"]
        assert bool(rows[kept.seq]["body"]) == (member != forum.bruno)


def checked(member):
    return member.client.post(f"{member.party.url}proof/").context["audit"]


def test_the_button_finds_an_entry_altered_behind_the_guards(db):
    party = Party("swade")
    entry = party.ana.do("free", reason="Al azar", expression="d6+1")
    assert checked(party.bruno).report.last_receipt == entry.receipt
    connection.check_constraints()
    with guards.lifted():
        Entry.objects.filter(pk=entry.pk).update(body=entry.body.replace("d6+1", "d6+9"))
    assert f" {entry.seq}: " in checked(party.bruno).problem


@pytest.mark.parametrize("played_on", [False, True])
def test_the_button_finds_state_that_no_entry_explains(db, played_on):
    party = Party("swade")
    Character.objects.filter(pk=party.irene.pk).update(state={"bennies": 9})
    if played_on:
        party.gm.do("swade.session")
    assert checked(party.gm).strays == checked(party.ana).strays == [("Irene", "Benis")]
    assert checked(party.bruno).passed


def test_a_roll_s_page_gives_its_receipt_and_honest_quotes(forum, roll):
    entry = roll(forum.ana, 6, 1, 2, reason="[url=x]<b>")
    void = forum.gm.do("void", roll=entry, reason="No")
    response = forum.bruno.client.get(entry.get_absolute_url())
    assert entry.data["seed"] in response.text
    assert "[url=x]<b>" not in response.text
    quotes = response.context["quotes"]
    for quote in quotes.values():
        assert all(part in quote for part in ("Irene", "d6(6+1)", entry.receipt, f"n.º {void.seq}"))
    assert ("[url=x]" in quotes["text"], "[url=x]" in quotes["bbcode"]) == (True, False)
