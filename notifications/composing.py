from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.audience import open_seats
from notifications import subscribers
from notifications.models import Letter, MailedState
from notifications.news import News, news_for


def compose(letter: Letter) -> tuple[EmailMessage | None, list[MailedState]]:
    """The letter's message, if there is still something to say, and what to remember once it has gone."""
    if letter.kind == Letter.Kind.ACCOUNT:
        return EmailMessage(**letter.message), []
    user = subscribers.subscribers().filter(letters=letter, mail=letter.kind).first()
    if not user or user.is_away:
        return None, []
    with translation.override(user.usual_language), timezone.override(user.time_zone):
        seats = open_seats(user).select_related("mailed").order_by("campaign__name")
        news = [news_for(seat, digest=letter.kind == Letter.Kind.DAILY) for seat in seats]
        fresh = [each for each in news if each.is_fresh]
        message = _message(user, fresh) if fresh else None
        return message, [each.mailed for each in news]


def _message(user: User, news: list[News]) -> EmailMessage:
    unsubscribe = settings.SITE_URL + subscribers.unsubscribe_path(user)
    context = {"user": user, "news": news, "site": settings.SITE_URL, "unsubscribe": unsubscribe}
    return EmailMessage(
        _subject(user, news),
        render_to_string("notifications/news.txt", context),
        to=[subscribers.verified_address(user)],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def _subject(user: User, news: list[News]) -> str:
    awaited = [each for campaign in news for each in campaign.awaited]
    if user.mail == User.Mail.DAILY:
        topic = _("Your daily digest")
    elif len(awaited) == 1:
        topic = awaited[0].prompt.label
    else:
        topic = _("Waiting for you")
    names = ", ".join(each.seat.campaign.name for each in news)
    # The dot is not ASCII, so the whole subject is encoded and no name can pass for an encoded word.
    return " ".join(f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{topic} · {names}".split())
