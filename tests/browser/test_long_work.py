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
