from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from characters.services import edit_page
from notifications.mail.news import news_for
from operations.serving.worker import keep_pace
from rolls.pace.calendar import Calendar
from tests.pace.table import MISS, awaited, mark, order, play, set_pace, since, work
from tests.pages import words
from tests.swade.table import hurt, picking, set_state, whose_turn
from tests.v5.helpers import hits, marks

MONDAY = datetime(2030, 1, 7, 9, tzinfo=UTC)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
WEEKDAYS = Calendar(weekends_count=False, zone=ZoneInfo("Europe/Madrid"))


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(MONDAY, tick=False) as clock:
        yield clock


@pytest.fixture
def wait(clock):
    def wait(duration):
        clock.shift(duration)
        work()

    return wait


def due(member):
    return member.awaited()[0].due_at


def test_with_no_pace_the_table_waits(fight, wait):
    wait(30 * DAY)
    assert (whose_turn(fight), due(fight.ana)) == (["Irene"], None)


def test_a_turn_shows_when_it_is_due_and_then_passes(fight, wait):
    set_pace(fight, 2)
    assert "09/01/2030 10:00" in words(fight.ana.page("/"))
    before = mark(fight)
    wait(2 * DAY - HOUR)
    assert since(fight, before) == []
    wait(HOUR)
    assert (since(fight, before), whose_turn(fight)) == (["defend overdue"], ["Orduña"])
    assert "Por ausencia o plazo" in words(fight.bruno.page())


def test_the_gm_has_no_deadline(fight, wait):
    set_pace(fight, 1)
    wait(DAY)
    wait(30 * DAY)
    assert whose_turn(fight) == ["Orduña"]


def test_a_player_is_reminded_once(fight, wait):
    def is_mailed():
        news = news_for(fight.ana.reader.seat, digest=False)
        news.mailed.save()
        return news.is_fresh

    set_pace(fight, 1)
    mailed = [is_mailed()]
    for hours in (17, 2, 2):
        wait(hours * HOUR)
        mailed.append(is_mailed())
    assert mailed == [True, False, True, False]


def test_the_cautious_answer_spends_nothing_and_asks_nothing_more(savage, dice, wait):
    set_pace(savage, 1)
    set_state(savage, savage.irene, bennies=3)
    hurt(savage, savage.irene, 9)
    play(savage.gm, "swade.request", reason="Un ruido", asked=[savage.irene], trait="notice")
    before = mark(savage)
    dice(*MISS)
    wait(DAY)
    assert since(savage, before) == ["wound overdue", "trait overdue"]
    assert (savage.state(savage.irene)["bennies"], awaited(savage.ana)) == (3, [])


def test_a_vampire_who_is_late_dodges(vampire, dice, wait):
    set_pace(vampire, 1)
    dice(*hits(4))
    play(vampire.gm, "v5.attack", speaker=vampire.villain, reason="Garra", targets=[vampire.irene], audience="gm")
    dice(*hits(0))
    wait(DAY)
    assert (marks(vampire, vampire.irene), marks(vampire, vampire.irene, "willpower")) == ((2, 0), (0, 0))


def test_someone_away_is_not_waited_for_but_their_orders_come_first(fight, dice):
    User.objects.filter(pk=fight.ana.user.pk).update(away_until=date(2030, 1, 20))
    set_state(fight, fight.irene, bennies=1)
    order(fight.ana, blow="soak")
    assert whose_turn(fight) == ["Irene"]
    set_pace(fight, 7)
    assert whose_turn(fight) == ["Orduña"]
    before = hurt(fight, fight.irene, 9).seq
    dice(5, 1)
    work()
    assert since(fight, before) == ["soak ordered", "wound ordered"]


def test_going_away_answers_what_was_already_waiting(fight):
    set_pace(fight, 7)
    User.objects.filter(pk=fight.ana.user.pk).update(away_until=date(2030, 1, 7))
    work()
    assert whose_turn(fight) == ["Orduña"]


def test_voiding_a_passed_turn_gives_it_back_with_all_its_time(fight, wait):
    User.objects.filter(pk=fight.ana.user.pk).update(away_until=date(2030, 1, 20))
    set_pace(fight, 1)
    wait(HOUR)
    play(fight.gm, "void", roll=fight.campaign.entries.latest("seq"), reason="Ya ha vuelto")
    assert due(fight.ana) == MONDAY + HOUR + DAY


def test_the_clock_stops_while_the_campaign_is_paused(fight, wait):
    set_pace(fight, 1)
    wait(20 * HOUR)
    set_pace(fight, 1, status="paused")
    wait(10 * DAY)
    set_pace(fight, 1, status="playing")
    assert due(fight.ana) == MONDAY + 11 * DAY


def test_the_clock_stops_while_the_site_is_down(fight, clock):
    set_pace(fight, 1)
    keep_pace()
    clock.shift(3 * DAY)
    play_without_the_worker = fight.bruno.send("free", reason="Ya va", expression="d6")
    assert (play_without_the_worker.status_code, whose_turn(fight)) == (302, ["Irene"])
    keep_pace()
    assert due(fight.ana) == MONDAY + 4 * DAY


def test_taking_the_pace_off_takes_the_deadlines_off(fight, wait):
    set_pace(fight, 1)
    set_pace(fight, 0)
    wait(2 * DAY)
    assert (whose_turn(fight), due(fight.ana)) == (["Irene"], None)


def test_the_gms_own_deadline_comes_before_the_pace(savage):
    set_pace(savage, 7)
    play(savage.gm, "swade.request", reason="Ya", asked=[savage.irene], trait="notice", deadline="2030-01-08T10:00")
    assert due(savage.ana) == MONDAY + DAY


def test_weekends_need_not_count(fight, wait):
    wait(4 * DAY)
    set_pace(fight, 1, weekends_count=False)
    assert due(fight.ana) == MONDAY + 7 * DAY


@given(
    start=st.datetimes(datetime(2030, 1, 1), datetime(2031, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    duration=st.timedeltas(timedelta(seconds=1), 7 * DAY),
)
def test_time_left_is_what_was_given_and_never_runs_out_at_a_weekend(start, duration):
    end = WEEKDAYS.after(start, duration)
    assert WEEKDAYS.between(start, end) == duration
    assert (end - timedelta(microseconds=1)).astimezone(WEEKDAYS.zone).weekday() < 5


def test_someone_shaken_and_late_lets_the_turn_pass(fight, dice, wait):
    set_state(fight, fight.irene, shaken=True, bennies=1)
    dice(*MISS)
    set_pace(fight, 1)
    before = mark(fight)
    wait(DAY)
    assert (since(fight, before), fight.state(fight.irene)["bennies"]) == (["passed overdue"], 1)


def test_an_extended_test_does_not_roll_on_for_ever_for_someone_away(vampire):
    User.objects.filter(pk=vampire.ana.user.pk).update(away_until=date(2030, 1, 20))
    set_pace(vampire, 1)
    fields = {"reason": "Cavar", "type": "series", "count": "cascade", "goal_1": 3, "difficulty_1": 20, "pool_1": 4}
    play(vampire.gm, "v5.task", team=[vampire.irene], **fields)
    assert vampire.campaign.entries.filter(kind="v5.effort").count() == 1


def test_a_late_effort_that_fails_is_given_no_second_deadline(savage, dice, wait):
    set_pace(savage, 1)
    set_state(savage, savage.irene, bennies=1)
    dice(*picking("AS"))
    play(savage.gm, "swade.task", reason="La bomba", team=[savage.irene], trait="notice", goal=3, rounds=1)
    before = mark(savage)
    dice(1, 2)
    wait(DAY)
    assert (since(savage, before), awaited(savage.ana)) == (["effort overdue", "progress forced"], [])


def test_a_new_pace_or_a_new_player_has_all_the_time(fight, wait):
    set_pace(fight, 1)
    wait(20 * HOUR)
    set_pace(fight, 7)
    assert due(fight.ana) == MONDAY + 20 * HOUR + 7 * DAY
    wait(4 * HOUR)
    edit_page(seat=fight.gm.seat, character=fight.irene, player=fight.bruno.seat)
    work()
    assert due(fight.bruno) == MONDAY + 8 * DAY
