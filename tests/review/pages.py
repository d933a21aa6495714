import csv
import re
from io import StringIO
from urllib.parse import urlencode


def history(member, **filters):
    return member.client.get(f"{member.party.url}history/", filters)


def listed(member, **filters):
    response = history(member, **filters)
    assert not response.context["form"].errors
    seqs = [re.search(r'/r/(\d+)/"\s+hx-trigger', row)[1] for row in response.context["rows"]]
    return [member.party.campaign.entries.get(seq=seq) for seq in seqs]


def spreadsheet(member, **filters):
    text = member.page(f"{member.party.url}history.csv?{urlencode(filters)}")
    return list(csv.DictReader(StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=";"))
