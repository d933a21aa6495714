from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import User
from games.audience import open_seats
from notifications.channel import Written
from notifications.mail import subscribers
from notifications.mail.news import News, news_for
from notifications.models import Delivery, MailedState


def compose(letter: Delivery) -> Written[EmailMessage, list[MailedState]]:
    if letter.kind == Delivery.Kind.ACCOUNT:
        return Written(EmailMessage(**letter.message), [])
    user = subscribers.subscribers().filter(letters=letter, mail=letter.kind).first()
    if not user or user.is_away:
        return Written(None, [])
    with user.being_written_to():
        seats = open_seats(user).select_related("mailed").order_by("campaign__name")
        news = [news_for(seat, digest=letter.kind == Delivery.Kind.DAILY) for seat in seats]
        fresh = [each for each in news if each.is_fresh]
        message = _message(user, fresh) if fresh else None
        return Written(message, [each.mailed for each in news])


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
    tidings = [each for campaign in news for each in campaign.tidings]
    if user.mail == User.Mail.DAILY:
        topic = _("Your daily digest")
    elif len(awaited) == 1:
        topic = awaited[0].prompt.label
    elif tidings and not awaited:
        topic = tidings[0].text
    elif not awaited:
        topic = _("You are mentioned")
    else:
        topic = _("Waiting for you")
    names = ", ".join(each.seat.campaign.name for each in news)
    # The dot is not ASCII, so the whole subject is encoded and no name can pass for an encoded word.
    return " ".join(f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{topic} · {names}".split())
