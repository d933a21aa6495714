from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.audience import Reader
from games.reading import searching
from games.views.access import for_readers

QUERY_LENGTH = 200


@for_readers
def search(request: HttpRequest, reader: Reader) -> HttpResponse:
    query = request.GET.get("q", "")[:QUERY_LENGTH]
    return render(request, "games/search.html", {"query": query, "found": searching.search(reader, query)})
