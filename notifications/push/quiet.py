from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from accounts.models import User


def end_of_quiet(user: User, moment: datetime) -> datetime:
    """The moment itself, unless it is within the user's quiet hours."""
    start, end = user.quiet_from, user.quiet_until
    if start is None or end is None:
        return moment
    local = moment.astimezone(ZoneInfo(user.time_zone))
    spans_midnight = end < start
    is_quiet = not end <= local.time() < start if spans_midnight else start <= local.time() < end
    if not is_quiet:
        return moment
    day = local.date() + timedelta(days=1) if local.time() >= end else local.date()
    return datetime.combine(day, end, local.tzinfo)
