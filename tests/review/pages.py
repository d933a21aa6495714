import csv
from io import StringIO
from urllib.parse import urlencode


def history(member, **filters):
    return member.client.get(f"{member.party.url}history/", filters)


def listed(member, **filters):
    response = history(member, **filters)
    assert not response.context["form"].errors
    return [shown.entry for shown, *_ in response.context["rows"]]


def spreadsheet(member, **filters):
    text = member.page(f"{member.party.url}history.csv?{urlencode(filters)}")
    return list(csv.DictReader(StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=";"))
