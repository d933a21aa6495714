import unicodedata


def key_of(username: str) -> str:
    """What two spellings of one name share. It is worked out here because each database folds case its own way."""
    folded = unicodedata.normalize("NFKC", username).casefold()
    # Folding can take a letter apart again.
    return unicodedata.normalize("NFKC", folded)
