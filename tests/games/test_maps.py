from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string

from games.models import Scene
from games.reading.scene_view import SceneView
from games.services import casting
from games.services.images import store_image
from tests.forms import open_form
from tests.games.test_images import picture
from tests.games.test_lore import status


def scene_form(party):
    return open_form(party.gm, f"{party.scene.get_absolute_url()}edit/")


def upload(form, size=(40, 20), **changes):
    return form.send({"new_map": SimpleUploadedFile("mapa.jpg", picture(size))}, **changes)


def map_of(party):
    party.scene.refresh_from_db()
    return party.scene.map


def posted(party, content, **recipients):
    image = store_image(seat=party.ana.seat, content=content)
    party.ana.write(f"![]({image.get_absolute_url()})", **recipients)
    return image


def thumbnail(member):
    scene = member.party.scene
    return render_to_string("games/map.html", {"scene": scene, "scene_view": SceneView(member.reader, scene)}).strip()


def test_a_map_is_for_those_who_are_in_the_scene_now(forum):
    forum.gm.write("Empezamos")
    stamp = forum.ana.reader.seat.stamp
    upload(scene_form(forum))
    image = map_of(forum)
    assert forum.ana.reader.seat.stamp != stamp
    casting.save_scene(seat=forum.gm.seat, scene=forum.scene, cast=[forum.irene.speaker])
    assert f'href="{image.get_absolute_url()}"' in thumbnail(forum.ana)
    assert thumbnail(forum.bruno) == ""
    spectator = forum.invite("mirona", "spectator")
    assert [status(member, image) for member in (forum.ana, forum.bruno, spectator)] == [200, 404, 404]
    scene_form(forum).send(pinned="")
    assert (map_of(forum), thumbnail(forum.ana), status(forum.ana, image)) == (None, "", 404)


def test_a_new_scene_can_start_with_its_map(forum):
    upload(open_form(forum.gm, f"{forum.url}scenes/new/"), title="La mina")
    assert status(forum.ana, Scene.objects.get(title="La mina").map) == 200


def test_a_posted_image_can_be_pinned_but_not_a_whispered_one(forum):
    shown, whispered = posted(forum, b"a"), posted(forum, b"b", audience="gm")
    refusal = scene_form(forum).send(pinned=whispered).text
    assert "ya no está en la escena" in refusal
    assert str(whispered.id) not in refusal
    assert f'<img src="{shown.get_absolute_url()}"' in refusal
    scene_form(forum).send(pinned=shown)
    assert map_of(forum) == shown


def test_an_older_form_keeps_a_newer_map_and_asks_before_replacing_it(forum):
    renaming, replacing = scene_form(forum), scene_form(forum)
    upload(scene_form(forum))
    image = map_of(forum)
    assert renaming.send(title="Otra").status_code == 302
    assert "Vuelve a elegirla" in upload(replacing, (8, 8)).text
    assert map_of(forum) == image
    upload(replacing.redrawn(), (8, 8))
    assert map_of(forum) not in (image, None)
