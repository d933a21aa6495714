"""A scene's page as its reader takes it in."""

from bs4 import BeautifulSoup

from tests.pages import moves_in


def soup(member, url=None):
    return BeautifulSoup(member.page(url), "html.parser")


def desk(member):
    """What the scene says awaits them."""
    page = soup(member)
    for twin in page.select("noscript"):
        twin.extract()
    return "".join(map(str, page.select("#due, #turn-box")))


def due(member):
    return moves_in(desk(member))


def text(element):
    for unseen in element.select(".spoken"):
        unseen.extract()
    return " ".join(element.get_text(" ").split())


def shape(member, url=None):
    """Each passage as a word, followed by a word for each card and line in it."""
    passages = []
    for passage in soup(member, url).select("#posts > :is(.post, .aside, .divider)"):
        kind = next(name for name in ("post", "aside", "divider") if name in passage["class"])
        parts = ["line" if roll.select(".gist") else "card" for roll in passage.select(".strand > .roll")]
        passages.append(" ".join([kind, *parts]))
    return passages


def lines(member, url=None):
    return [text(each) for each in soup(member, url).select(".strand .gist")]
