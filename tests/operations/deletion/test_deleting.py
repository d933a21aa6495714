import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from games.ledger import guards
from games.models import Campaign, EntryText, Post
from tests.factories import PASSWORD, FighterSheet
from tests.operations.archive.helpers import download, play
from tests.party import Party


def test_deleting_an_account_erases_its_words(savage, django_capture_on_commit_callbacks, monkeypatch):
    # A checkpoint cannot run inside the test's transaction.
    monkeypatch.setattr("games.ledger.erasure.scrub_files", lambda: None)
    monkeypatch.setattr("operations.deletion.accounts.scrub_files", lambda: None)
    image = play(savage)
    assert savage.ana.client.post("/accounts/delete/", {"password": "wrong"}).context["form"].errors
    with django_capture_on_commit_callbacks(execute=True):
        assert savage.ana.client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302
    everything = "".join(download(savage.gm).values())
    assert not any(words in everything for words in ("de Ana", "ana_swade"))
    assert not image.exists()


def test_a_lone_gm_is_deleted_only_with_a_handover(savage):
    savage.gm.client.post("/accounts/delete/", {"password": PASSWORD})
    with pytest.raises(CommandError, match="only GM"):
        call_command("delete_user", "gm_swade", "--no-input")
    call_command("delete_user", "gm_swade", "--no-input", "--hand-over")
    assert savage.ana.reader.is_gm
    assert not User.objects.filter(username="gm_swade").exists()


def test_the_last_member_to_go_closes_the_campaign(forum):
    for username in ("ana_swade", "bruno_swade", "gm_swade"):
        call_command("delete_user", username, "--no-input")
    assert Campaign.objects.get().status == "finished"
    assert not forum.campaign.invitations.exists()


def test_deleting_a_campaign_spares_the_others_and_the_guards(transactional_db, monkeypatch):
    doomed, other = Party("swade", FighterSheet), Party("v5")
    image, kept = play(doomed), other.ana.write("Sigo aquí")
    monkeypatch.setattr("builtins.input", lambda question: "no")
    with pytest.raises(CommandError, match="Nothing was deleted"):
        call_command("delete_campaign", doomed.campaign.slug)
    monkeypatch.setattr("builtins.input", lambda question: doomed.campaign.slug)
    call_command("delete_campaign", doomed.campaign.slug)
    assert (Campaign.objects.get(), Post.objects.get()) == (other.campaign, kept)
    assert EntryText.objects.count() == other.campaign.entries.count()
    assert not image.exists()
    assert guards.missing(connection) == []
