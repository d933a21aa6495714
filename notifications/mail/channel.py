from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import F, QuerySet

from notifications.channel import Channel, Written
from notifications.mail import smtp, subscribers
from notifications.mail.composing import compose
from notifications.models import Delivery, MailedState, Told


class Mail(Channel[EmailMessage, list[MailedState]]):
    name = "The mail server"
    lease = 2 * timedelta(seconds=settings.EMAIL_TIMEOUT)
    give_up_after = timedelta(days=4)

    def deliveries(self) -> QuerySet[Delivery]:
        return Delivery.objects.filter(device=None, webhook=None)

    def wanted(self) -> list[Delivery]:
        users = subscribers.with_changes().exclude(letters__kind=F("mail"))
        present = [user for user in users if not user.is_away]
        return [Delivery(kind=user.mail, user=user, due_at=subscribers.next_mail_at(user)) for user in present]

    def write(self, delivery: Delivery) -> Written[EmailMessage, list[MailedState]]:
        return compose(delivery)

    def send(self, delivery: Delivery, message: EmailMessage) -> None:
        smtp.deliver(message)

    def remember(self, delivery: Delivery, told: list[MailedState]) -> None:
        MailedState.objects.bulk_create(told, update_conflicts=True, unique_fields=["seat"], update_fields=Told.FIELDS)
