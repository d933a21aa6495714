"""The clock on whatever awaits a player, in a campaign that has a pace."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.locking import lock_campaign, stamp
from games.models import Campaign, Prompt
from rolls.models import Heartbeat
from rolls.pace.calendar import Calendar

CLOCK = ["due_at", "timed_for", "time_left", "remind_at", "reminded", "lapsed"]
# How much of the time has gone when its player is reminded.
REMINDER_AFTER = 0.75
BEAT_EVERY = timedelta(seconds=30)
# With no worker for longer than this, the site was down.
LONGEST_SILENCE = timedelta(minutes=2)


def _player_of(prompt: Prompt) -> User | None:
    return None if prompt.awaits_gm else User.objects.filter(seats=prompt.speaker.player_id).first()


def _calendar(prompt: Prompt) -> Calendar:
    player = _player_of(prompt)
    return Calendar(prompt.campaign.weekends_count, ZoneInfo(player.time_zone if player else "UTC"))


def has_lapsed(campaign: Campaign, prompt: Prompt) -> bool:
    """Only the worker finds that time is up, since only it knows for how long the site was down."""
    if not campaign.pace_days or prompt.awaits_gm:
        return False
    if prompt.lapsed or prompt.by_hand:
        return prompt.lapsed
    player = _player_of(prompt)
    return player is not None and player.is_away


def set_clocks(campaign: Campaign, prompts: Iterable[Prompt]) -> bool:
    """Start those that should run, and take off the rest. Say whether any changed."""
    changed = []
    for prompt in prompts:
        should_run = bool(campaign.pace_days) and not (prompt.awaits_gm or prompt.held)
        timed_for = f"{campaign.pace_days}:{prompt.speaker.player_id}"
        if should_run and prompt.timed_for != timed_for:
            prompt.due_at = prompt.time_left = None
            prompt.timed_for, prompt.lapsed = timed_for, False
        if should_run and not prompt.due_at:
            _start(prompt, timedelta(days=campaign.pace_days))
            changed.append(prompt)
        elif not should_run and (prompt.due_at or prompt.time_left is not None):
            prompt.due_at = prompt.time_left = prompt.remind_at = None
            prompt.reminded = prompt.lapsed = False
            changed.append(prompt)
    Prompt.objects.bulk_update(changed, CLOCK)
    return bool(changed)


def _start(prompt: Prompt, pace: timedelta) -> None:
    now, calendar = timezone.now(), _calendar(prompt)
    if prompt.time_left is not None:
        prompt.due_at = calendar.after(now, prompt.time_left)
    elif prompt.deadline and prompt.deadline > now:
        prompt.due_at, prompt.reminded = prompt.deadline, False
    else:
        prompt.due_at, prompt.reminded = calendar.after(now, pace), False
    prompt.time_left = None
    prompt.remind_at = calendar.after(now, calendar.between(now, prompt.due_at) * REMINDER_AFTER)


def stop_clocks(prompts: Iterable[Prompt], at: datetime | None = None) -> None:
    stopped = []
    for prompt in prompts:
        if prompt.due_at and not prompt.lapsed:
            prompt.time_left = _calendar(prompt).between(at or timezone.now(), prompt.due_at)
            prompt.due_at = prompt.remind_at = None
            stopped.append(prompt)
    Prompt.objects.bulk_update(stopped, CLOCK)


def _on_the_clock() -> QuerySet[Prompt]:
    return Prompt.objects.filter(closed_at=None, due_at__isnull=False, lapsed=False)


def _campaigns_of(prompts: QuerySet[Prompt]) -> list[Campaign]:
    return list(Campaign.objects.filter(id__in=prompts.values("campaign")).order_by("id"))


def beat() -> None:
    """Record that a worker is running. If none was, the clocks stopped at the last beat."""
    now = timezone.now()
    if Heartbeat.objects.filter(at__gt=now - BEAT_EVERY).exists():
        return
    with transaction.atomic():
        last, _is_new = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        if now - last.at > LONGEST_SILENCE:
            for campaign in _campaigns_of(_on_the_clock()):
                lock_campaign(campaign)
                stop_clocks(_on_the_clock().filter(campaign=campaign).select_related("speaker"), at=last.at)
                # That has the worker start them again.
                stamp(campaign)
        last.at = now
        last.save()


def ring() -> None:
    """Mark the prompts whose player is to be reminded, and those whose time is up or whose player is away."""
    now = timezone.now()
    running = _on_the_clock().filter(campaign__status__in=Campaign.RUNNING)
    users = User.objects.filter(away_until__gte=now.date() - timedelta(days=1))
    away = Q(speaker__player__user__in=[user for user in users if user.is_away], by_hand=False)
    lapsing = running.filter(Q(due_at__lte=now) | away)
    reminding = running.filter(remind_at__lte=now, reminded=False)
    for campaign in _campaigns_of(lapsing | reminding):
        with transaction.atomic():
            lock_campaign(campaign)
            lapsing.filter(campaign=campaign).update(lapsed=True)
            reminding.filter(campaign=campaign).update(reminded=True)
            stamp(campaign)
