def one_line(text: str, length: int | None = None) -> str:
    """A line of its own would let users' text pass for the site's.

    `length` counts code points, as other services do. Django's `Truncator` leaves combining marks out.
    """
    line = " ".join(text.split())
    if length is None or len(line) <= length:
        return line
    return f"{line[: length - 1]}…"
