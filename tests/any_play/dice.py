from random import Random

from games.ledger import format


def seed_the_dice(patch, seed):
    """The same faces on every run, and the same again when the ledger is verified."""
    chance, drawn = Random(seed), {}

    def draw(seed, nonce, counter, sides):
        if (seed, nonce, counter) not in drawn:
            drawn[seed, nonce, counter] = (chance.randint(1, sides), counter + 1)
        return drawn[seed, nonce, counter]

    patch.setattr(format, "draw", draw)
