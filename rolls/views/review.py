from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.audience import Reader
from games.views.access import for_readers
from rolls.dialogs.sending import number_in
from rolls.review import luck
from rolls.review.history import PAGE_SIZE, History
from rolls.review.rows import rows_html


@for_readers
def history(request: HttpRequest, reader: Reader) -> HttpResponse:
    history = History(request.GET, reader)
    seqs = history.numbers(most=PAGE_SIZE + 1, before=number_in(request.GET.get("before")))
    context = {
        "form": history.form,
        "fields": history.fields_html(),
        "in_force": history.in_force(),
        "rows": rows_html(reader, seqs[:PAGE_SIZE]),
        "before": seqs[PAGE_SIZE - 1] if len(seqs) > PAGE_SIZE else None,
    }
    return render(request, "rolls/history.html", context)


@for_readers
def luck_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    table, by_seat = luck.luck_of(reader.entries())
    seats = [(seat, by_seat[seat.id]) for seat in reader.campaign.seats.select_related("user") if seat.id in by_seat]
    chosen, shown = next(
        ((seat, own) for seat, own in seats if str(seat.id) == request.GET.get("player")), (None, table)
    )
    return render(
        request, "rolls/luck.html", {"luck": shown, "seats": seats, "chosen": chosen, "limit": luck.MOST_ROLLS}
    )
