import unicodedata

_ACCENTS_AND_INVISIBLES = {"Mn", "Cf"}


def fold(text: str) -> str:
    """The form in which typed words are compared: no case, no accents, single spaces."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in decomposed if unicodedata.category(char) not in _ACCENTS_AND_INVISIBLES)
    return " ".join(text.casefold().split())
