import posixpath
import re

from rolls.verifier import verify
from tests.operations.archive.helpers import download, play


def test_the_book_stands_alone_and_holds_only_what_its_reader_may_see(savage):
    play(savage)
    files = download(savage.bruno)
    everything = "".join(files.values())
    assert all(words in everything for words in ("Palabras de Ana", "Motivo de Ana", "picture"))
    assert not any(words in everything for words in ("Notas de Ana", "Sólo lo sabe", "<form", "<button", "hx-get"))
    for name, text in files.items():
        for address in re.findall(r'(?:href|src)="([^"]*)"', text):
            assert posixpath.normpath(posixpath.join(posixpath.dirname(name), address)) in files
    assert verify(files["ledger.jsonl"].splitlines(keepends=True))
