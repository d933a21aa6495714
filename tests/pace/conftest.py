import pytest

from tests.swade.table import start_fight


@pytest.fixture
def fight(savage, dice):
    """Irene, then Orduña, then Tomás. Nobody has a benny."""
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2C", savage.villain: "9H"})
    return savage
