from django.core.management import CommandError

from games.models import Campaign


def campaign_named(slug: str) -> Campaign:
    try:
        return Campaign.objects.get(slug=slug)
    except Campaign.DoesNotExist:
        raise CommandError(f"There is no campaign with the slug {slug!r}.") from None
