"""What reads a campaign's whole record: its two downloads, its proof, and the offline verifier."""

from collections.abc import Iterator
from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import render
from pydantic import TypeAdapter

from games.audience import Reader
from games.errors import Refusal
from games.ledger.export import counted_lines
from games.long_work.progress import Progress
from games.views.access import for_readers
from games.views.long_work import download, output_of
from rolls.review.audit import Audit, audit
from rolls.review.history import History
from rolls.review.spreadsheet import csv_lines
from rolls.verifier.packing import FILE_NAME, packed_verifier

AUDIT = TypeAdapter(Audit)


@for_readers
def history_csv(request: HttpRequest, reader: Reader) -> StreamingHttpResponse:
    history = History(request.GET, reader)
    if not history.is_valid():
        problems = [f"{field.label}: {error}" for field in history.form for error in field.errors]
        raise Refusal(" ".join(problems), status=400)
    name = f"{reader.campaign.slug}.csv"
    return download(request, reader, write_csv, name=name, content_type="text/csv; charset=utf-8")


def write_csv(reader: Reader, query: QueryDict, progress: Progress) -> Iterator[str]:
    return csv_lines(reader, History(query, reader).entries(), progress)


@for_readers
def ledger(request: HttpRequest, reader: Reader) -> StreamingHttpResponse:
    name = f"{reader.campaign.slug}.jsonl"
    return download(request, reader, write_ledger, name=name, content_type="application/x-ndjson; charset=utf-8")


def write_ledger(reader: Reader, query: QueryDict, progress: Progress) -> Iterator[str]:
    return counted_lines(reader, progress)


@for_readers
def proof(request: HttpRequest, reader: Reader) -> HttpResponse:
    found = None
    if request.method == "POST":
        found = AUDIT.validate_json(b"".join(output_of(request, reader, check_record)))
    return render(request, "rolls/proof.html", {"audit": found})


def check_record(reader: Reader, query: QueryDict, progress: Progress) -> Iterator[bytes]:
    yield AUDIT.dump_json(audit(reader.campaign, reader, progress))


def verifier(request: HttpRequest) -> FileResponse:
    return FileResponse(BytesIO(packed_verifier()), as_attachment=True, filename=FILE_NAME)
