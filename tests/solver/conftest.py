import pytest

from games.engine.shared import rules


@pytest.fixture(scope="session")
def wins():
    """Whether a line is legal throughout and ends in a win."""

    def replay(position, moves, *, autoplay=True):
        for move in moves:
            assert rules.is_legal(position, move)
            position, _ = rules.play(position, move, autoplay=autoplay)
        return position.is_won

    return replay
