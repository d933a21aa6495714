import threading

import pytest
from playwright.sync_api import expect

from games.long_work.progress import Progress
from games.views import long_work
from tests.party import Party


@pytest.mark.parametrize(
    ("page_name", "control", "file"),
    [("", "Descargar la partida", "partida-swade.zip"), ("history/", "CSV", "partida-swade.csv")],
)
def test_a_long_download_shows_how_far_it_has_got(visit, settings, monkeypatch, page_name, control, file):
    party, seen = Party("swade"), threading.Event()

    def pieces(job, report):
        report(40)
        yield from job.pieces(Progress())
        seen.wait(30)

    settings.ROWS_OF_SHORT_WORK = 0
    monkeypatch.setattr(long_work, "pieces_from_another_process", pieces)
    monkeypatch.setattr("games.long_work.status.SECONDS_BETWEEN_REPORTS", 0)
    page = visit(party.ana, f"{party.url}{page_name}")
    with page.expect_download() as download:
        page.get_by_role("link", name=control).click(no_wait_after=True)
    expect(page.get_by_text("En marcha: 40 %")).to_be_visible()
    seen.set()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert (download.value.suggested_filename, download.value.failure()) == (file, None)


def test_the_bar_comes_into_view_and_outlasts_the_end_of_an_earlier_tap(visit):
    party = Party("swade")
    page = visit(party.ana, party.url)
    # The first tap's job ends, and takes the shared status away until the second's reports again.
    answers = [{"json": {"percent": 0, "text": "Primero"}}, {"status": 204}]
    later = {"json": {"percent": 40, "text": "Segundo"}}
    page.route("**/progress/?*", lambda route: route.fulfill(**(answers.pop(0) if answers else later)))
    page.set_viewport_size({"width": 360, "height": 400})
    link = page.get_by_role("link", name="Descargar la partida")
    link.evaluate("link => link.scrollIntoView({ block: 'end', behavior: 'instant' })")
    with page.expect_download():
        link.click()
    expect(page.get_by_text("Segundo")).to_be_in_viewport(timeout=30_000)
