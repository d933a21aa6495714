import unicodedata


def key_of(username: str) -> str:
    """The name with its case folded. This is done in Python because each database folds case its own way."""
    folded = unicodedata.normalize("NFKC", username).casefold()
    # Case folding can separate a letter from its accent, so the result is normalised again.
    return unicodedata.normalize("NFKC", folded)
