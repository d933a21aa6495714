"""Everything that play is made of. Importing a module registers its moves, cards, buttons and dialogs."""

from importlib import import_module

from django.conf import settings

from rolls.engine.systems import SYSTEMS
from rolls.moves import (
    automatic,
    bands,
    blind,
    bookkeeping,
    by_hand,
    conditions,
    fights,
    free,
    free_requests,
    mending,
    prompts,
    requests,
    revealing,
    voiding,
)

SHARED_MOVES = (
    automatic,
    bands,
    blind,
    bookkeeping,
    by_hand,
    conditions,
    fights,
    free,
    free_requests,
    mending,
    prompts,
    requests,
    revealing,
    voiding,
)

for key in settings.GAME_SYSTEMS:
    SYSTEMS.add(key, import_module(f"rolls.{key}.system").SYSTEM)
