"""Everything that play is made of. Importing a module registers its moves, cards, buttons and dialogs."""

import rolls.swade.system
import rolls.v5.system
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
    mending,
    prompts,
    requests,
    revealing,
    voiding,
)

SYSTEMS.add("swade", rolls.swade.system.SYSTEM)
SYSTEMS.add("v5", rolls.v5.system.SYSTEM)
