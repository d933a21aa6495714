"""A scene's page as its reader takes it in."""

from bs4 import BeautifulSoup


def soup(member, url=None):
    return BeautifulSoup(member.page(url), "html.parser")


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
