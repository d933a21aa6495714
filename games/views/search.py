from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.audience import Reader
from games.views.access import for_members
from rules.text import fold

SEARCH_RESULTS = 50


@for_members
def search(request: HttpRequest, reader: Reader) -> HttpResponse:
    query = request.GET.get("q", "")[:200]
    words = fold(query).split()
    posts, entries = reader.posts().filter(withdrawn_at=None), reader.entries().exclude(post=None)
    for word in words:
        posts, entries = posts.filter(search__contains=word), entries.filter(text__search__contains=word)
    context = {
        "query": query,
        "limit": SEARCH_RESULTS,
        "words": words,
        "speakers": [each for each in reader.speakers() if words and all(word in fold(each.name) for word in words)],
        "posts": words and posts.select_related("scene", "speaker", "author__user").order_by("-id")[:SEARCH_RESULTS],
        "entries": words and entries.select_related("text", "speaker").order_by("-seq")[:SEARCH_RESULTS],
    }
    return render(request, "games/search.html", context)
