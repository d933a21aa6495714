"""The dialogs on a phone: they fit its screen, and an error comes into view."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.swade.table import GUN, extra, set_state, start_fight, weapon

SMALL_PHONE = {"width": 360, "height": 480}


def open_dialog(page, party, move, **params):
    page.evaluate("document.getElementById('dialog').close()")
    expect(page.locator("#dialog-body")).to_be_empty()
    url = f"{party.move_url(move)}?{urlencode(params)}"
    page.evaluate("(url) => htmx.ajax('GET', url, { target: '#dialog-body' })", url)
    expect(page.locator("#dialog .go")).to_be_in_viewport(ratio=1)
    return page.locator("#dialog")


def overflow(dialog):
    return dialog.evaluate("(box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]")


def test_the_forums_dialogs_fit_one_screen(visit, savage, dice):
    sheetless = savage.cast(savage.bruno, "Nieves", None)
    # At their longest: with two cautions, and with modifiers from the sheet.
    start_fight(savage, dice, {savage.irene: "2C", savage.villain: "AS"})
    set_state(savage, savage.irene, shaken=True, wounds=1, fatigue=1)
    for member, characters in [
        (savage.ana, [savage.irene]),
        (savage.bruno, [sheetless]),
        (savage.gm, [extra(savage), savage.npc("Nadie")]),
    ]:
        page = visit(member, savage.scene.get_absolute_url())
        for character in characters:
            cases = [("swade.trait", {}), ("swade.attack", {"damage": "2d6"})]
            if character.sheet:
                cases.append(("swade.attack", {"weapon": weapon(character, GUN), "target": savage.villain.pk}))
            for move, params in cases:
                dialog = open_dialog(page, savage, move, speaker=character.pk, die="d8", **params)
                expect(dialog.locator(".chances")).to_be_visible()
                assert overflow(dialog) == [0, 0], (character, move, params)


def test_vampires_dialogs_fit_one_screen(visit, vampire):
    page = visit(vampire.gm, vampire.scene.get_absolute_url())
    for character in (vampire.irene, vampire.npc("Nadie")):
        for move in ("v5.pool", "v5.attack"):
            params = {"speaker": character.pk, "pool": 5, "difficulty": 2, "targets": vampire.villain.pk}
            assert overflow(open_dialog(page, vampire, move, **params)) == [0, 0], (character, move)


def test_an_error_has_the_focus_and_is_in_view(visit, savage):
    page = visit(savage.gm, savage.scene.get_absolute_url(), viewport=SMALL_PHONE)
    dialog = open_dialog(page, savage, "swade.attack", reason="Tajo", die="d8", ap="mucha")
    dialog.locator(".go").click()
    expect(dialog.get_by_label("PA", exact=True)).to_be_focused()
    error, footer = dialog.locator(".field .error").bounding_box(), dialog.locator("footer").bounding_box()
    assert 0 < error["y"] < footer["y"] - error["height"]

    dialog = open_dialog(page, savage, "swade.adjust", speaker=savage.irene.pk)
    dialog.get_by_label("Añadir una lesión").scroll_into_view_if_needed()
    dialog.locator(".go").click()
    alert = dialog.get_by_text("No ha cambiado nada")
    expect(alert).to_be_focused()
    expect(alert).to_be_in_viewport(ratio=1)

    url = f"{savage.move_url('swade.attack')}?reason=Tajo&die=d8&ap=mucha"
    page = visit(savage.gm, url, viewport=SMALL_PHONE, java_script_enabled=False)
    page.locator(".go").click()
    expect(page.get_by_label("PA", exact=True)).to_be_focused()
    expect(page.locator(".field .error")).to_be_in_viewport(ratio=1)
