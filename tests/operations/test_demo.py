from io import StringIO

from django.core.management import call_command

from games.audience import Reader
from games.models import Campaign, Entry, Image, LorePage, Post


def test_each_campaign_is_furnished_and_a_second_run_adds_nothing(db):
    call_command("demo", stdout=StringIO())
    counts = [model.objects.count() for model in (Campaign, Entry, Image, LorePage, Post)]
    for campaign in Campaign.objects.all():
        assert campaign.cover
        assert campaign.scenes.get(off_topic=False).map
        assert not campaign.speakers.exclude(kind="narrator").filter(portrait=None)
        assert campaign.posts.filter(entries__is_roll=True).exclude(story="")
        ana = Reader(campaign.seats.get(user__username="ana"))
        assert (ana.lore().count(), campaign.lore.count()) == (2, 3)

    call_command("demo", stdout=StringIO())
    assert [model.objects.count() for model in (Campaign, Entry, Image, LorePage, Post)] == counts
