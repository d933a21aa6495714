import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from characters.porting.errors import Unreadable
from characters.services import edit_page
from games.ledger.draft import new_nonce
from games.models import Campaign, Seat, Speaker
from games.services import seating
from games.services.images import store_image
from rolls.review.audit import audit
from tests.porting.samples import BANDIT, BOAR, foundry_swade, item, pick, progeny, read, savagedus

# As the first release wrote it. It must be read for ever.
VERSION_1 = {
    "format": "cubilete-character",
    "version": 1,
    "system": "swade",
    "name": "Lope",
    "npc": False,
    "description": "Tuerto.",
    "gear": "Capa",
    "notes": "Debe dinero",
    "secret_defences": False,
    "sheet": {
        "wild_card": True,
        "traits": {"agility": "d8", "vigor": "d8", "fighting": "d10"},
        "armor": {"torso": 1},
        "weapons": [{"id": "5b1f6c1e-0000-4000-8000-000000000001", "name": "Ropera", "damage": "str+d4"}],
    },
    "state": {"wounds": 2, "owes_vigor": True, "injuries": [{"injury": "head_eye", "until": "permanent"}]},
}


def send(member, source, **fields):
    text = source if isinstance(source, str) else json.dumps(source)
    return member.client.post(f"{member.party.url}characters/import/", {"text": text, **fields})


def save(member, source, name="Nuevo", **fields):
    return send(member, source, **{"save": "", "nonce": new_nonce(), "name0": name, **fields})


def named(name):
    return Character.objects.get(speaker__name=name)


def test_the_preview_shows_warnings_and_saves_nothing(savage):
    file = SimpleUploadedFile(
        "boar.txt", BOAR.replace("Parry: 6", "Parry: 9").replace("Tusks", "<i>Tusks").encode("utf-16")
    )
    page = send(savage.gm, "", file=file).text
    assert "Parada figura como 9" in page
    assert "&lt;i&gt;Tusks" in page
    assert "<i>" not in page
    assert not Speaker.objects.filter(name="Marsh Boar").exists()


def test_a_gm_pastes_several_npcs_into_a_scene_once(savage):
    fields = {"name1": "Inés", "scene": savage.scene.slug, "nonce": new_nonce()}
    for _ in range(2):
        assert save(savage.gm, f"{BOAR}\n{BANDIT}", "Jabalí", **fields).url == f"{savage.url}characters/"
    cast = savage.scene.castings.filter(speaker__kind="npc").values_list("speaker__name", flat=True)
    assert sorted(cast) == ["Inés", "Jabalí", "Orduña"]
    assert not any(
        word in entry.body for entry in savage.campaign.entries.all() for word in ("Tusks", "Franc", "10/20")
    )


def test_a_player_only_makes_one_character_of_their_own(savage):
    assert "Sólo el director puede importar" in save(savage.ana, f"{BOAR}\n{BANDIT}", name1="Otra").text
    save(savage.ana, BOAR, npc="npc")
    boar = named("Nuevo")
    assert (boar.speaker.kind, boar.speaker.player, boar.sheet["wild_card"]) == ("pc", savage.ana.seat, True)


def test_spectators_and_locked_sheets(savage):
    assert save(savage.invite("mirona", Seat.Role.SPECTATOR), BOAR).status_code == 404
    Campaign.objects.update(sheets_locked=True)
    assert "Pídele que las desbloquee" in send(savage.ana, BOAR).text
    assert save(savage.ana, BOAR).status_code == 409
    assert not Speaker.objects.filter(name="Nuevo").exists()
    assert save(savage.gm, BOAR, npc="npc").url == named("Nuevo").get_absolute_url()


def test_a_refusal_keeps_the_text(vampire):
    page = send(vampire.ana, BOAR).text
    assert "Este personaje es de Savage Worlds, y la partida es de Vampiro V5." in page
    assert "Caked mud" in page


def test_text_that_no_database_stores_is_left_out(savage):
    save(savage.ana, savagedus(background="a\x00b\ud800c"))
    assert named("Nuevo").notes == "Biografía: abc"


@pytest.mark.parametrize(
    ("table", "file"), [("savage", foundry_swade()), ("savage", savagedus()), ("vampire", progeny())]
)
def test_export_then_import_gives_the_same(request, table, file):
    party = request.getfixturevalue(table)
    save(party.ana, file, "Primera")
    url = f"{named('Primera').get_absolute_url()}export/"
    assert party.bruno.client.get(url).status_code == 404
    exported = party.ana.client.get(url)
    assert exported["Content-Disposition"] == 'attachment; filename="primera.json"'
    save(party.ana, exported.text, "Segunda")
    again = party.ana.client.get(f"{named('Segunda').get_absolute_url()}export/")
    assert again.json() == exported.json() | {"name": "Segunda"}


def test_version_1_is_read():
    lope = read(VERSION_1)
    assert pick(lope, "name parry toughness description notes") == ("Lope", 7, 7, "Tuerto.", "Debe dinero")
    assert pick(lope["state"], "wounds injuries") == (2, VERSION_1["state"]["injuries"])
    assert "owes_vigor" not in lope["state"]
    assert "se queda en la partida de origen" in lope["warnings"][0]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "más reciente"),
        ({"system": "os"}, "«system» no puede ser «os»"),
        ({"state": {"injuries": [{"injury": "mis palabras", "until": "permanent"}]}}, "mis palabras"),
        ({"state": {"bennies": 10**15}}, "no puede ser"),
        ({"sheet": {"traits": {"agility": "d7"}}}, "«Agilidad» no puede ser «d7»"),
        ({"sheet": {"weapons": VERSION_1["sheet"]["weapons"] * 2}}, "«id»"),
    ],
)
def test_an_edited_export_is_checked(changes, cause):
    with pytest.raises(Unreadable, match=cause):
        read(VERSION_1 | changes)


def test_copying_to_another_campaign(savage):
    there = seating.create_campaign(user=savage.ana.user, name="Secuela", system="swade").campaign
    other_game = seating.create_campaign(user=savage.ana.user, name="Nocturna", system="v5").campaign
    edit_page(seat=savage.ana.seat, character=savage.irene, portrait=b"her face", notes="Teme al mar")
    url = f"{savage.irene.get_absolute_url()}copy/"
    assert savage.bruno.client.get(url).status_code == 404
    assert "No tienes otra partida" in savage.gm.page(url)
    assert savage.ana.client.post(url, {"seat": other_game.slug, "nonce": new_nonce()}).context["form"].errors
    savage.ana.client.post(url, {"seat": there.slug, "nonce": new_nonce()})
    copy = Character.objects.get(speaker__campaign=there, speaker__name="Irene")
    assert (copy.sheet, copy.notes, copy.speaker.portrait.campaign) == (savage.irene.sheet, "Teme al mar", there)
    with copy.speaker.portrait.file.open() as file:
        assert file.read() == b"her face"
    assert audit(there).passed


def test_only_a_gm_imports_bennies(savage):
    rich = VERSION_1 | {"state": {"bennies": 9, "wounds": 1}}
    assert "el archivo trae 9, y un personaje nuevo empieza con 3" in send(savage.ana, rich).text
    save(savage.ana, rich, "De Ana")
    save(savage.gm, rich, "Del director", npc="pc")
    assert savage.state(named("De Ana")) == {"bennies": 3, "wounds": 1}
    assert savage.state(named("Del director")) == {"bennies": 9, "wounds": 1}


@pytest.mark.parametrize(
    ("table", "source", "shown"),
    [
        ("savage", f"{BOAR}\nEdges: Alertness, Trademark Weapon", "Notar +2"),
        ("vampire", json.dumps(progeny(merits=[{"name": "Beautiful", "level": 2}])), "Sociales +1"),
    ],
    ids=["swade", "v5"],
)
def test_the_preview_says_what_each_feature_adds(request, table, source, shown):
    assert shown in send(request.getfixturevalue(table).ana, source).text


@pytest.mark.parametrize(
    "extra",
    [
        foundry_swade(wildcard=False) | {"type": "npc"},
        savagedus(playerCharacter=False, wildcard=False),
        VERSION_1 | {"npc": True, "sheet": VERSION_1["sheet"] | {"wild_card": False}},
    ],
    ids=["foundry", "savagedus", "own"],
)
def test_an_extra_becomes_a_wild_card_when_it_is_to_be_played(savage, extra):
    save(savage.ana, extra, "De Ana")
    save(savage.gm, extra, "Para alguien", npc="pc")
    save(savage.gm, extra, "Figurante", npc="npc")
    assert [named(name).sheet["wild_card"] for name in ("De Ana", "Para alguien", "Figurante")] == [True, True, False]


def copy_described(member, character, *pictures):
    description = " ".join(f"![]({picture.get_absolute_url()})" for picture in pictures)
    edit_page(seat=member.seat, character=character, description=description)
    there = seating.create_campaign(user=member.user, name="Secuela", system="swade").campaign
    member.client.post(f"{character.get_absolute_url()}copy/", {"seat": there.slug, "nonce": new_nonce()})
    return there.speakers.get(name=character.speaker.name)


def test_a_copy_keeps_the_pictures_of_its_description(savage):
    picture = store_image(seat=savage.gm.seat, content=b"her ship")
    copy = copy_described(savage.ana, savage.irene, picture)
    url = copy.campaign.images.get().get_absolute_url()
    assert copy.description == f"![]({url})"
    assert savage.ana.client.get(url).getvalue() == b"her ship"
    assert savage.bruno.client.get(url).status_code == 404


def test_a_copy_takes_no_picture_that_is_lost_or_from_another_campaign(savage):
    stranger = seating.create_campaign(user=savage.bruno.user, name="Ajena", system="swade")
    secret = store_image(seat=stranger, content=b"his map")
    lost = store_image(seat=savage.ana.seat, content=b"her ship")
    lost.file.storage.delete(lost.file.name)
    copy = copy_described(savage.ana, savage.irene, secret, lost)
    assert not copy.campaign.images.exists()
    assert savage.ana.client.get(secret.get_absolute_url()).status_code == 404


def test_what_foundry_works_out_is_previewed_and_saved(savage):
    change = {"key": "@Skill{Knots}[system.die.modifier]", "mode": 2, "value": "2"}
    items = [item("Knots", "skill", die={"sides": 6}), item("Sabre", "weapon", damage="@str+d6", trademark=1)]
    effect = {"name": "Dry rope", "changes": [change], "system": {"conditionalEffect": True}}
    file = foundry_swade(items=items, effects=[effect])
    preview = send(savage.ana, file).text
    save(savage.ana, file)
    for page in (preview, savage.ana.page(named("Nuevo").get_absolute_url())):
        assert "Knots +2" in page
        assert "Arma distintiva: Sabre" in page
    assert audit(savage.campaign).passed
