"""A finished game or a pasted line, to watch: as its moves, and as frames."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import accumulate, pairwise
from typing import Annotated, NamedTuple, TypeAlias

import msgspec

from games.deals import picking
from games.engine.formats import notation
from games.engine.formats.numbers import looks_like_number, read_number
from games.engine.formats.transcripts import Transcript, read_transcript, write_transcript
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events, rules
from games.engine.shared.commands import GameId
from games.engine.shared.game import Game
from games.engine.shared.move import Move
from games.engine.shared.rules.position import STANDARD_CELLS
from games.engine.shared.views import Cards, cards_of
from games.play import access, hooks, pasting
from games.play.live import log
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.languages import translate
from games.runtime.timestamps import to_ms

# As a program gives it, or as a player typed it.
DealNumber: TypeAlias = int | str
FrameNumber = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]

MOST_FRAMES = 2_500
_PASTED_PACE_MS = 800
_LONG_LOG = 1_000

_reading_long_log = threading.Lock()


class PastedLine(msgspec.Struct, forbid_unknown_fields=True):
    """Give a `deal` or a `layout`, unless the text begins with one, as an export does."""

    moves: str
    deal: DealNumber | None = None
    # Stop at an illegal move, and do not refuse the line.
    partial: bool = False
    layout: str | None = None


class Source(msgspec.Struct, forbid_unknown_fields=True):
    """A finished `game`, with the `key` of its share link if it is private, or a pasted `line`."""

    game: GameId | None = None
    key: str = ""
    line: PastedLine | None = None


class WantedFrames(msgspec.Struct):
    """`frames=false` leaves the frames out. `changes` is enough to build them."""

    frames: bool = True
    first_frame: FrameNumber = 0


class Change(NamedTuple):
    """What leads to a frame. `step` is a card, its pile, and any cards then sent home: `6SaAS`."""

    elapsed_ms: int
    moves: int
    label: str
    step: str


class Frame(Cards):
    elapsed_ms: int
    moves: int
    # A move in standard notation, or "undo", "redo" or "finish". Empty for the opening.
    label: str
    sent_home: tuple[str, ...]


class Replay(msgspec.Struct):
    deal: int
    deal_name: str | None
    difficulty: str | None
    player: str | None
    status: str
    opening: Cards
    # One for each frame after the opening.
    changes: list[Change]
    # At most MOST_FRAMES, from `first_frame`.
    frames: list[Frame]
    # Why a `partial` line stops before its end.
    fault: str | None = None


def require_finished(record: GameRecord) -> GameRecord:
    # A replay of a paused game would show its cards with the clock stopped.
    if not record.ended_at:
        raise Refusal("not_finished", phrase("That game is still being played."))
    return record


def read_history(record: GameRecord) -> list[Game]:
    return _history(record.begin(), log.read_events(record.pk))


def replay_of_game(record: GameRecord, wanted: WantedFrames) -> msgspec.Raw:
    """Encoded at once, since its text is far smaller than its objects."""
    with _turn_to_read(record):
        replay = replay_of(record, read_history(record), hooks.shown_name(record.player), wanted)
        return msgspec.Raw(msgspec.json.encode(replay))


def game_in(
    viewer: Player | None, source: Source, frame: int | None = None
) -> tuple[GameRecord, Game]:
    """The game at one of its frames, or else at its last."""
    with history_in(viewer, source) as (record, history):
        return record, _at(history, frame)


@contextmanager
def history_in(viewer: Player | None, source: Source) -> Iterator[tuple[GameRecord, list[Game]]]:
    if source.line:
        yield read_pasted(source.line)[:2]
    elif source.game:
        record = require_finished(access.viewable(viewer, source.game, source.key))
        with _turn_to_read(record):
            yield record, read_history(record)
    else:
        raise Refusal("malformed", phrase("Give a `game` or a `line`."))


def number_of(given: DealNumber) -> int:
    try:
        return given if isinstance(given, int) else read_number(given)
    except ValueError as error:
        raise Refusal("malformed", error.args[0]) from error


def read_pasted(pasted: PastedLine) -> tuple[GameRecord, list[Game], str | None]:
    """The line as the history of a game that is never saved, and why it stops short."""
    try:
        record, line, fault = _read_line(pasted)
    except notation.NotationError as error:
        raise Refusal("malformed", error.args[0]) from error
    record.autoplay = line.autoplay
    start = to_ms(record.started_at)
    moved = [
        events.Event(start + place * _PASTED_PACE_MS, events.Moved(*move))
        for place, move in enumerate(line.moves, 1)
    ]
    history = _history(record.begin(), moved)
    if not ((last := history[-1]).is_over or fault) and rules.is_trivial(last.position):
        history.append(
            last.after(events.Event(last.changed_at + _PASTED_PACE_MS, events.Finished()))
        )
    return record, history, fault


def replay_of(
    record: GameRecord, history: list[Game], player: str | None, wanted: WantedFrames
) -> Replay:
    changes = [_change(before, game) for before, game in pairwise(history)]
    numbers = range(len(history))[wanted.first_frame :][: MOST_FRAMES if wanted.frames else 0]
    return Replay(
        record.deal_id,
        record.shown_name and translate(record.shown_name),
        record.level or None,
        player,
        record.status if record.ended_at else history[-1].status,
        cards_of(history[0].position),
        changes,
        [
            _frame(history[number], changes[number - 1].label if number else "")
            for number in numbers
        ],
    )


def export(record: GameRecord) -> str:
    with _turn_to_read(record):
        step = read_history(record)[-1].step
        return write_transcript(record.deal_id, record.dealt, record.lead_in_moves, step)


@contextmanager
def _turn_to_read(record: GameRecord) -> Iterator[None]:
    """The longest history takes 20 MB, so a process reads long ones one at a time."""
    is_long = record.events.filter(sequence=_LONG_LOG).exists()
    with _reading_long_log if is_long else nullcontext():
        yield


def _at(history: list[Game], frame: int | None) -> Game:
    if frame is not None and frame >= len(history):
        raise Refusal(
            "malformed", phrase("That replay's last frame is %(number)s.", number=len(history) - 1)
        )
    return history[-1 if frame is None else frame]


def _read_line(pasted: PastedLine) -> tuple[GameRecord, notation.WrittenLine, str | None]:
    """Also why the line stops short, if it does."""
    transcript = read_transcript(pasted.moves)
    record = _start_of(pasted, transcript)
    try:
        off = transcript.autoplay_off
        return record, notation.read_line(record.dealt, transcript.moves, autoplay_off=off), None
    except notation.IllegalMove as error:
        if not pasted.partial:
            raise
        return record, error.legal, error.args[0]


def _start_of(pasted: PastedLine, transcript: Transcript) -> GameRecord:
    given, layout = pasted.deal, pasted.layout
    if given is not None and layout:
        raise Refusal("malformed", phrase("Give a deal's number or a layout, but not both."))
    if layout and looks_like_number(layout):
        given, layout = layout, None
    if given is None and (layout := layout or transcript.layout):
        # Four is also what a transcript has when it names no number.
        cells = None if transcript.cells == STANDARD_CELLS else transcript.cells
        return pasting.record_of(layout, cells)
    number = transcript.deal if given is None else number_of(given)
    if number is None:
        raise Refusal("malformed", phrase("Give the deal's number."))
    if transcript.deal not in (None, number):
        message = phrase(
            "The text is headed deal %(deal)s, but you gave %(number)s.",
            deal=transcript.deal,
            number=number,
        )
        raise Refusal("malformed", message)
    return GameRecord.on_deal(picking.by_number(number), cells=transcript.cells)


def _history(opening: Game, happened: list[events.Event]) -> list[Game]:
    """The opening, and the game after each event that moved cards."""
    games = accumulate(happened, Game.after, initial=opening)
    return [opening, *(game for before, game in pairwise(games) if game.step is not before.step)]


def _change(before: Game, game: Game) -> Change:
    sent_home = game.step.sent_home
    step: tuple[str, ...]
    match game.last:
        case events.Moved(card, to):
            label, step = (
                notation.write_move(before.position, Move(card, to)),
                (card, to, *sent_home),
            )
        case events.Finished():
            label, step = "finish", sent_home[len(before.step.sent_home) :]
        case last:
            label, step = "redo" if isinstance(last, events.Redone) else "undo", ()
    return Change(game.clock.elapsed(game.changed_at), game.step.moves, label, "".join(step))


def _frame(game: Game, label: str) -> Frame:
    cards = cards_of(game.position)
    return Frame(
        cards.columns,
        cards.cells,
        cards.foundations,
        game.clock.elapsed(game.changed_at),
        game.step.moves,
        label,
        () if label == "undo" else game.step.sent_home,
    )
