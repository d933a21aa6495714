"""Bold, italics, strikes and spoilers. The parser pairs the marks; this says which characters may be one."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

MARKS = ("*", "**", "***", "_", "~~", "||")
RUN = re.compile(r"\*+|_+|~+|\|+")
OPENING_SIGNS = "([«“‘¿¡"
CLOSING_SIGNS = ")]»”’?!.…"
SPEECH_STARTS = "-—–¿¡«"
# The stars in this emoticon are not emphasis.
FACE = re.compile(r"(?<!\S)\*[-_.^]\*(?!\*)")


def plugin(parser: MarkdownIt) -> None:
    parser.inline.add_terminator_char("|")
    parser.inline.ruler.push("backslash", _backslash)
    parser.inline.ruler.push("mark", _mark)
    parser.inline.ruler2.enable(["balance_pairs", "strikethrough", "emphasis", "fragments_join"])
    parser.inline.ruler2.before("fragments_join", "spoiler", _spoilers)
    parser.core.ruler.before("inline", "long_marks", _carry_across_paragraphs)
    parser.add_render_rule("spoiler_open", _spoiler_open)
    parser.add_render_rule("spoiler_close", _spoiler_close)


def _backslash(state: StateInline, silent: bool) -> bool:
    """A backslash escapes only what would otherwise be a mark, so that ¯\\_(ツ)_/¯ is shown whole."""
    source, at = state.src, state.pos
    if source[at] != "\\" or at + 1 >= state.posMax:
        return False
    escaped = source[at + 1]
    starts_line = at == 0 or source[at - 1] == "\n"
    follows_number = source[at - 1 : at].isdigit()
    if not (escaped in "*|" or (escaped in "#>-" and starts_line) or (escaped == "." and follows_number)):
        return False
    if not silent:
        state.pending += escaped
    state.pos += 2
    return True


def opens(mark: str, before: str, after: str) -> bool:
    """Never inside a word, a sum or an address: amig*s, 2*3*4, (1+2)*3."""
    if after.isspace() or before == "\\":
        return False
    if mark == "||":
        # A spoiler that failed to open would give its words away.
        return True
    if before.isalnum():
        return mark == "**" and after in SPEECH_STARTS
    if before in ")]/":
        return mark == "**" and (after.isalpha() or after in SPEECH_STARTS)
    if mark == "_":
        # Emoticons are full of underscores: ^_^, -_-, ._.
        return (before.isspace() or before in f"{OPENING_SIGNS}*|—") and (after.isalnum() or after in "¿¡«")
    return True


def closes(mark: str, before: str, after: str) -> bool:
    if before.isspace() or (before in OPENING_SIGNS and mark != "||"):
        return False
    if mark == "_":
        return (before.isalnum() or before in CLOSING_SIGNS) and not after.isalnum()
    if mark == "||" or not after.isalnum():
        return True
    # Speech and thought often run into what follows them: **- Hola -**dijo, *¿Y si no?*pensó.
    if mark == "**":
        return before.isalnum() or before in f'{CLOSING_SIGNS}-—–:,;"'
    return "*" in mark and before in "»”?!.…" and after.isalpha()


def _mark(state: StateInline, silent: bool) -> bool:
    run = RUN.match(state.src, state.pos, state.posMax)
    if not run or silent:
        return False
    if face := FACE.match(state.src, state.pos, state.posMax):
        state.pending += face[0]
        state.pos = face.end()
        return True
    mark, state.pos = run[0], run.end()
    if mark not in MARKS:
        state.pending += mark
        return True
    before = state.src[run.start() - 1 : run.start()] or " "
    after = state.src[run.end() : run.end() + 1] or " "
    # The emphasis rule needs a token for each star, and turns a pair into bold.
    pieces = list(mark) if "*" in mark else [mark]
    for piece in pieces:
        state.push("text", "", 0).content = piece
        delimiter = Delimiter(
            marker=ord(mark[0]),
            length=mark.count("*"),
            token=len(state.tokens) - 1,
            end=-1,
            open=opens(mark, before, after),
            close=closes(mark, before, after),
        )
        state.delimiters.append(delimiter)
    return True


def _spoilers(state: StateInline) -> None:
    inside_links = [meta["delimiters"] for meta in state.tokens_meta if meta]
    for delimiters in (state.delimiters, *inside_links):
        for opener in delimiters:
            if opener.marker == ord("|") and opener.end >= 0:
                state.tokens[opener.token] = Token("spoiler_open", "label", 1)
                state.tokens[delimiters[opener.end].token] = Token("spoiler_close", "label", -1)


def _spoiler_open(*rendering: object) -> str:
    """A tick box opens it, which takes no script and works in the downloaded book too."""
    return '<label class="spoiler"><input type="checkbox" aria-label="Spoiler"><span>'


def _spoiler_close(*rendering: object) -> str:
    return "</span></label>"


def _carry_across_paragraphs(state: StateCore) -> None:
    """A mark that opens one paragraph and closes a later one marks each of them."""
    for paragraphs in _stretches(state.tokens):
        for mark in ("*", "**", "***", "||"):
            _carry(mark, paragraphs)


def _stretches(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The texts of paragraphs that follow one another."""
    stretch: list[Token] = []
    for token in tokens:
        if token.type == "inline":
            stretch.append(token)
        elif token.tag != "p" and stretch:
            yield stretch
            stretch = []
    yield stretch


def _carry(mark: str, paragraphs: list[Token]) -> None:
    opened: list[Token] = []
    for paragraph in paragraphs:
        text = paragraph.content
        runs = [run for run in RUN.finditer(text) if run[0] == mark]
        if not runs:
            if opened:
                opened.append(paragraph)
            continue
        # A spoiler may begin and end anywhere in its paragraphs. A lone star there is more likely a footnote's.
        is_spoiler = mark == "||"
        is_unpaired = len(runs) % 2 == 1 if is_spoiler else len(runs) == 1
        first, last = runs[0], runs[-1]
        may_close = text[: first.start()][-1:].strip() and (is_spoiler or first.end() == len(text))
        may_open = text[last.end() :][:1].strip() and (is_spoiler or last.start() == 0)
        if is_unpaired and opened and may_close:
            for each in opened:
                each.content += mark
            for each in (*opened[1:], paragraph):
                each.content = mark + each.content
            opened = []
        else:
            opened = [paragraph] if is_unpaired and may_open else []
