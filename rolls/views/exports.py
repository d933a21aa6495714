"""What reads a campaign's whole record: its two downloads, and its proof."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import render
from pydantic import TypeAdapter

from games.audience import Reader
from games.errors import Refusal
from games.ledger.export import counted_lines
from games.long_work.progress import Progress
from games.views.access import for_members
from games.views.long_work import download, output_of
from rolls.review.audit import Audit, audit
from rolls.review.history import History
from rolls.review.spreadsheet import csv_lines

AUDIT = TypeAdapter(Audit)


@for_members
def history_csv(request: HttpRequest, reader: Reader) -> StreamingHttpResponse:
    history = History(request.GET, reader)
    if not history.is_valid():
        problems = [f"{field.label}: {error}" for field in history.form for error in field.errors]
        raise Refusal(" ".join(problems), status=400)
    name = f"{reader.campaign.slug}.csv"
    return download(request, reader, write_csv, name=name, content_type="text/csv; charset=utf-8")


def write_csv(reader: Reader, query: QueryDict, progress: Progress) -> Iterator[str]:
    return csv_lines(reader, History(query, reader).entries(), progress)


@for_members
def ledger(request: HttpRequest, reader: Reader) -> StreamingHttpResponse:
    name = f"{reader.campaign.slug}.jsonl"
    return download(request, reader, write_ledger, name=name, content_type="application/x-ndjson; charset=utf-8")


def write_ledger(reader: Reader, query: QueryDict, progress: Progress) -> Iterator[str]:
    return counted_lines(reader, progress)


@for_members
def proof(request: HttpRequest, reader: Reader) -> HttpResponse:
    found = None
    if request.method == "POST":
        found = AUDIT.validate_json(b"".join(output_of(request, reader, check_record)))
    return render(request, "rolls/proof.html", {"audit": found})


def check_record(reader: Reader, query: QueryDict, progress: Progress) -> Iterator[bytes]:
    yield AUDIT.dump_json(audit(reader.campaign, reader, progress))
