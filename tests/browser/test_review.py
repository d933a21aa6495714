from playwright.sync_api import expect


def test_the_gm_filters_corrects_voids_and_reveals_and_a_player_checks(visit, forum, dice):
    def mend(reason, button):
        page.goto(f"{forum.url}history/")
        page.locator(".history summary", has_text=reason).click()
        page.get_by_role("link", name=button, exact=True).click()
        expect(dialog).to_contain_text(reason)

    def confirm(button):
        dialog.get_by_role("button", name=button).click()
        page.wait_for_url(f"**{forum.scene.get_absolute_url()}**")

    for reason, visibility in [("Trepar", "open"), ("Saltar", "open"), ("Espiar", "private")]:
        dice(3, 2)
        forum.ana.do("swade.trait", reason=reason, die="d6", wild=True, visibility=visibility)
    page = visit(forum.gm, f"{forum.url}history/")
    dialog, rows = page.locator("#dialog"), page.locator(".history > details")

    page.locator("summary", has_text="Filtrar").click()
    page.get_by_label("Palabras del motivo").fill("trepar")
    page.get_by_role("button", name="Filtrar").click()
    expect(rows).to_have_count(1)
    assert "words=trepar" in page.url

    mend("Trepar", "Corregir")
    dialog.get_by_label("Modificador").fill("+1")
    confirm("Corregir")
    expect(page.locator(".roll:not(.struck)", has_text="Trepar")).to_contain_text("Éxito")

    mend("Saltar", "Anular")
    dialog.get_by_label("Motivo").fill("No era su turno")
    confirm("Anular")
    expect(page.locator(".roll.struck", has_text="Saltar")).to_be_visible()

    sceptic = visit(forum.bruno, f"{forum.url}history/")
    expect(sceptic.locator("main")).not_to_contain_text("Espiar")
    mend("Espiar", "Revelar")
    confirm("Revelar")
    sceptic.reload()
    expect(sceptic.locator(".history summary", has_text="Espiar")).to_contain_text("Revelada")
    sceptic.get_by_role("link", name="Verificación").click()
    sceptic.get_by_role("button", name="Verificar la partida").click()
    expect(sceptic.locator(".finding:not(.failed)")).to_be_visible()


def test_the_odds_follow_the_fields(visit, forum):
    page = visit(forum.ana, f"{forum.move_url('swade.trait')}?die=d6")
    expect(page.locator(".forecast")).to_contain_text("Éxito el 75 %")
    page.get_by_label("Dado de rasgo").fill("d8")
    expect(page.locator(".forecast")).to_contain_text("Éxito el 81 %")
