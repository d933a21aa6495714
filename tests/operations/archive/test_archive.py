import posixpath
import re

from games.services.images import set_cover
from rolls.verifier import verify
from tests.operations.archive.helpers import download, play


def test_the_book_stands_alone_and_holds_only_what_its_reader_may_see(savage):
    play(savage)
    files = download(savage.bruno)
    everything = "".join(files.values())
    assert all(words in everything for words in ("Palabras de Ana", "Motivo de Ana", "picture"))
    assert not any(words in everything for words in ("Notas de Ana", "Sólo lo sabe", "<form", "<button", "hx-get"))
    for name, text in files.items():
        for address in re.findall(r'(?:href|src)="(?!#)([^"]*)"', text):
            assert posixpath.normpath(posixpath.join(posixpath.dirname(name), address)) in files
    assert verify(files["ledger.jsonl"].splitlines(keepends=True))


def test_the_book_has_the_campaigns_mood_and_cover(vampire):
    files = download(vampire.ana)
    assert 'class="mood-gothic"' in files["index.html"]
    assert ".mood-gothic" in files["book.css"]
    assert "cathedral" in files["images/mood.svg"]
    set_cover(seat=vampire.gm.seat, content=b"a cover")
    files = download(vampire.ana)
    assert 'src="images/cover.webp"' in files["index.html"]
    assert files["images/cover.webp"] == "a cover"
