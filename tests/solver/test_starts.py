from games.engine.shared.rules.dealing import LAST_DEAL, deal
from games.solver.core import starts


def test_dealing_many_at_once_matches_the_engine():
    numbers = [1, 617, 1 << 17, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 6_000_000_000, LAST_DEAL]
    for number, start in zip(numbers, starts.from_deals(numbers), strict=True):
        assert start == starts.from_position(deal(number))[0]
