"""A position from elsewhere, as a game that is in no catalogue."""

from games.deals import picking
from games.deals.models import Deal
from games.engine.formats.layouts import LayoutError, read_position, write_layout
from games.engine.formats.numbers import PASTED_NUMBERS, number_for
from games.engine.refusal import Refusal
from games.play.models import GameRecord


def record_of(text: str, cells: int | None = None) -> GameRecord:
    """An unsaved game that begins at the layout."""
    try:
        position = read_position(text, cells)
    except LayoutError as error:
        raise Refusal("malformed", error.args[0]) from error
    layout = write_layout(position)
    deal = Deal(number=number_for(layout, PASTED_NUMBERS), layout=layout)
    return GameRecord.on_deal(deal, len(position.cells))


def deal_of(record: GameRecord) -> Deal:
    """For another game on the same cards."""
    if record.is_pasted:
        return Deal(number=record.deal_id, layout=record.layout)
    return picking.by_number(record.deal_id)
