import hashlib
import hmac
import json
from collections import Counter

import pytest

from games.ledger import format
from games.ledger.dice import SeededDice
from games.ledger.draft import Draft
from games.ledger.writer import append
from games.locking import locked
from rolls.review.statistics import chi_squared_tail
from tests.ledger.exports import exported

SEED = "0" * 63 + "1"


def test_the_check_vector():
    counter, dice = 0, []
    for sides in (8, 6, 10, 10, 54, 100):
        face, counter = format.draw(SEED, "abc", counter, sides)
        dice.append([sides, face])
    assert dice == [[8, 7], [6, 3], [10, 9], [10, 5], [54, 35], [100, 98]]


def test_a_number_that_would_favour_low_faces_is_skipped():
    sides = 2**63 + 1
    numbers = [int.from_bytes(hmac.digest(bytes.fromhex(SEED), b"abc:%d" % n, "sha256")[:8]) for n in range(20)]
    skipped = next(counter for counter, number in enumerate(numbers) if number >= sides)
    taken = next(counter for counter in range(skipped, 20) if numbers[counter] < sides)
    assert format.draw(SEED, "abc", skipped, sides) == (numbers[taken] + 1, taken + 1)


def test_a_million_dice_are_uniform():
    kinds = (4, 6, 8, 10, 12, 20, 54, 100)
    faces = {sides: Counter() for sides in kinds}
    for entry in range(12_500):
        seed, counter = format.digest("test", str(entry)), 0
        for sides in kinds * 10:
            face, counter = format.draw(seed, "abc", counter, sides)
            faces[sides][face] += 1
    assert sum(counts.total() for counts in faces.values()) == 1_000_000
    for sides, counts in faces.items():
        expected = counts.total() / sides
        assert sorted(counts) == list(range(1, sides + 1))
        assert chi_squared_tail(sum((n - expected) ** 2 for n in counts.values()) / expected, sides - 1) > 0.001


def test_canonical_text_and_its_hash():
    assert format.canon({"b": [1, None], "a": "ñ\n"}) == '{"a":"ñ\\n","b":[1,null]}'
    assert format.digest("body", "ñ") == hashlib.sha256("cubilete/body\nñ".encode()).hexdigest()


def test_the_counter_runs_on_through_an_entry():
    dice = SeededDice(SEED, "abc")
    steps = [dice.run("dice.free", {"expression": expression}) for expression in ("d8+d6", "2d10")]
    assert [step["dice"] for step in steps] == [[[8, 7], [6, 3]], [[10, 9], [10, 5]]]


def test_a_correction_keeps_every_face_of_any_version_and_draws_only_new_slots():
    def pool(nonce, size, *versions):
        return SeededDice(SEED, nonce).run("v5.pool", {"pool": size}, versions=versions)

    first = pool("a", 4)
    smaller = pool("b", 2, first)
    larger = pool("c", 6, first, smaller)
    assert (smaller["dice"], smaller["reused"]) == (first["dice"][:2], [0, 1])
    assert (larger["dice"], larger["reused"]) == (first["dice"] + pool("c", 2)["dice"], [0, 1, 2, 3])


def test_a_seat_opens_the_seed_that_it_committed_to_with_the_form_s_nonce(forum):
    roll = forum.ana.do("free", reason="Al azar", expression="3d6", nonce="ab" * 8)
    join, *_, before, row = [
        row for row in exported(forum.campaign)[1:] if row["envelope"]["seat"] == str(roll.seat_id)
    ]
    assert (join["body"]["kind"], join["body"]["steps"]) == ("join", [])
    assert before["envelope"]["next_seed"] == format.digest("seed", row["body"]["seed"])
    assert row["body"]["nonce"] == "ab" * 8
    assert row["envelope"].keys() == {"v", "campaign", "seq", "seat", "prev", "body", "text", "next_seed"}


def test_typed_words_stay_out_of_bodies_and_accounts_and_pending_seeds_out_of_exports(savage):
    savage.ana.do("swade.trait", reason="Saltar la tapia", trait="athletics")
    rows = exported(savage.campaign)
    bodies, whole = (json.dumps(part, ensure_ascii=False) for part in ([row["body"] for row in rows[1:]], rows))
    for typed in ("tapia", "Irene", "Espada"):
        assert typed in whole
        assert typed not in bodies
    for seat in savage.campaign.seats.all():
        assert seat.pending_seed not in whole
        assert seat.user.username not in whole


def test_a_seed_is_never_used_twice(forum):
    with locked(forum.gm.seat) as seat:
        first, second = (Draft(seat=seat, kind="restore", visibility="public") for _ in range(2))
        append(first)
        with pytest.raises(RuntimeError):
            append(second)
