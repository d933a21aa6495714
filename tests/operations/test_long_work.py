"""Archives, exports and proofs that are made in another process."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connections

from games.errors import Hidden
from games.long_work import line
from games.long_work.apart import JobFailed
from games.long_work.progress import Progress
from games.models import Seat
from games.views import long_work
from tests.party import client_of


@pytest.fixture
def all_work_is_long(settings, site_env, monkeypatch):
    """The other process finds the tests' database through the environment."""
    settings.ROWS_OF_SHORT_WORK = 0
    for name, value in site_env.items():
        monkeypatch.setenv(name, value)


def test_another_process_makes_the_same_files_for_the_same_reader(table, request):
    table.ana.do("free", reason="Abrir el cofre", expression="d6", visibility="open")
    table.gm.do("free", reason="La trampa", expression="d6", visibility="private")
    table.ana.user.language, table.ana.user.time_zone = "en", "America/Lima"
    table.ana.user.save()

    def files():
        archive = ZipFile(BytesIO(table.ana.client.get(f"{table.url}archive.zip").getvalue()))
        return archive.read("ledger.jsonl"), table.ana.page(f"{table.url}history.csv?kind=rolls")

    made_here = files()
    request.getfixturevalue("all_work_is_long")
    assert files() == made_here
    assert "Abrir el cofre" in made_here[1]
    assert "La trampa" not in made_here[1]
    assert "Everything checks out" in table.ana.client.post(f"{table.url}proof/").text


def failing_work(reader, query, progress):
    raise OSError


def test_a_job_that_fails_breaks_off_its_download(table, all_work_is_long, monkeypatch):
    monkeypatch.setattr("rolls.views.exports.write_ledger", failing_work)
    response = table.ana.client.get(f"{table.url}ledger.jsonl")
    with pytest.raises(JobFailed):
        response.getvalue()


def test_a_member_who_is_dismissed_while_in_line_gets_nothing(table, all_work_is_long, monkeypatch):
    @contextmanager
    def dismissal():
        Seat.objects.filter(pk=table.ana.seat.pk).update(closed_at="2026-01-01T00:00Z")
        yield

    download = table.ana.client.get(f"{table.url}ledger.jsonl")
    monkeypatch.setattr(line, "running", dismissal())
    assert table.ana.client.post(f"{table.url}proof/").status_code == 404
    monkeypatch.setattr(line, "running", nullcontext())
    with pytest.raises(Hidden):
        download.getvalue()


def test_only_its_owner_is_told_how_far_a_job_has_got(table, all_work_is_long, monkeypatch):
    url, half_way, asked = f"{table.url}ledger.jsonl", threading.Event(), threading.Event()

    def pieces(job, report):
        report(40)
        half_way.set()
        asked.wait()
        yield b"done"

    monkeypatch.setattr(long_work, "pieces_from_another_process", pieces)
    monkeypatch.setattr("games.long_work.status.SECONDS_BETWEEN_REPORTS", 0)
    downloading = client_of(table.ana.user)
    with ThreadPoolExecutor(1) as pool:
        download = pool.submit(lambda: downloading.get(url).getvalue())
        pool.submit(connections.close_all)
        half_way.wait(60)
        own, others = (member.client.get("/progress/", {"of": url}) for member in (table.ana, table.bruno))
        asked.set()
    assert (own.json(), others.status_code) == ({"percent": 40, "text": "En marcha: 40 %"}, 204)
    assert download.result() == b"done"
    assert table.ana.client.get("/progress/", {"of": url}).status_code == 204


def test_the_line_has_a_limit_for_each_user_and_one_for_all(table, all_work_is_long):
    url = f"{table.url}archive.zip"
    with ExitStack() as stack:
        for member in (table.ana, table.gm):
            assert table.bruno.client.head(url).getvalue() == b""
            for _ in range(line.IN_LINE_FOR_A_USER):
                stack.enter_context(line.place_in_line(member.user.pk))
        assert "Tienes 4 descargas" in table.ana.client.get(url).text
        assert table.bruno.client.get(url).status_code == 503
    assert table.ana.client.head(url).getvalue() == b""


def test_progress_never_passes_the_whole():
    progress = Progress((reported := []).append)
    progress.expect(4)
    assert list(progress.counting("abcdef")) == list("abcdef")
    assert reported == [25, 50, 75, 100]
