"""A game's result as the figures that add up, for the result screen and the slip alike."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from parlor.counter.games.stored import Source
from parlor.counter.games.view import GameView
from parlor.refusal import Refusal
from parlor.rules.describe import chips_text
from parlor.rules.game import Game
from parlor.rules.settlement import Result, Standing
from parlor.tally import Tally
from parlor.text import t
from parlor.text.figures import listed, signed_tenths, yen


class Column(NamedTuple):
    key: str
    cells: list[str]
    total: str

    @property
    def title(self) -> str:
        return t(f"result.{self.key}")


class ResultTable(NamedTuple):
    """Every list runs from top to last."""

    seats: list[int]
    places: list[int | None]
    names: list[str]
    columns: list[Column]
    notes: list[str]


def result_table(view: GameView) -> ResultTable:
    game, rules = view.game, view.game.rules
    if (result := game.result) is None:
        raise Refusal("slip.unfinished")
    order, chips = result.order, partial(chips_text, rules)
    standings = [result.standings[seat] for seat in order]
    column = partial(_column, standings)
    columns = _worked_out(game, standings) if result.has_scores else []
    if result.has_points and not rules.buu:
        columns.append(column("points", signed_tenths, lambda s: s.points))
    if any(standing.yakitori_chips for standing in standings):
        columns.append(column("yakitori-chips", chips, lambda s: s.yakitori_chips * s.multiplier))
    if (rules.has_chips and result.has_scores) or any(own.chips for own in standings):
        columns.append(column("chips", chips, lambda s: s.chips))
    if any(fouls := [_fouls(view, seat) for seat in order]):
        columns.append(Column("fouls", fouls, ""))
    if any(fees := [view.players[seat].fee for seat in order]):
        columns.append(Column("fee", [yen(fee) for fee in fees], yen(sum(fees))))
    places = [result.place_of(seat) for seat in order]
    names = [_name(view, seat) for seat in order]
    return ResultTable(order, places, names, columns, _notes(game, result))


def standing_text(view: GameView, seat: int) -> str:
    """The one figure that sums up a player's game: points, or in ブー chips. There may be none."""
    rules, result = view.game.rules, view.game.result
    if result is None or not result.has_points:
        return ""
    own = result.standings[seat]
    return chips_text(rules, own.chips) if rules.buu else signed_tenths(own.points)


def marks(view: GameView) -> list[str]:
    """What sets this game apart from one that was simply played and recorded."""
    applies = {
        "void": view.status == "void",
        "playing": view.status == "running" and view.on_table,
        "unfinished": view.status == "running" and not view.on_table,
        "late": view.source == Source.LATE,
        "imported": view.source == Source.IMPORT,
        "corrected": view.corrected,
    }
    return [t(f"game.{mark}") for mark, holds in applies.items() if holds]


def _column(
    standings: Sequence[Standing],
    key: str,
    written: Callable[[int], str],
    part: Callable[[Standing], int],
) -> Column:
    values = [part(standing) for standing in standings]
    return Column(key, [written(value) for value in values], written(sum(values)))


def _worked_out(game: Game, standings: Sequence[Standing]) -> list[Column]:
    """From the scores to the points, part by part."""
    column, chips = partial(_column, standings), partial(chips_text, game.rules)
    columns = [column("score", "{:,}".format, lambda s: s.score)]
    if game.rules.buu:
        columns.append(column("played-chips", chips, lambda s: s.played_chips))
        columns.append(column("buu-chips", chips, lambda s: s.buu_chips))
    else:
        columns.append(column("raw", signed_tenths, lambda s: s.raw))
        columns.append(column("uma", signed_tenths, lambda s: s.uma))
        columns.append(column("oka", signed_tenths, lambda s: s.oka))
    occasional = [
        column("remainder", signed_tenths, lambda s: s.remainder),
        column("bust", signed_tenths, lambda s: s.bust),
        column("yakitori", signed_tenths, lambda s: s.yakitori),
        column("deduction", signed_tenths, lambda s: s.deduction),
    ]
    columns += [part for part in occasional if set(part.cells) != {signed_tenths(0)}]
    if game.options.multiplier > 1:
        columns.append(Column("multiplier", [f"×{game.options.multiplier}"] * len(standings), ""))
    return columns


def _notes(game: Game, result: Result) -> list[str]:
    if not result.has_scores:
        return []
    rules, standings = game.rules, result.standings
    rounding, floor = game.options.rounding or rules.settlement.rounding, rules.settlement.floor
    is_floored = floor is not None and any(own.score < floor for own in standings)
    applies = {
        t("result.raw-note", returned=rules.return_score): not rules.buu,
        t(f"rounding.{rounding}"): not rules.buu and rounding != "exact",
        t("result.floor-note", floor=floor or 0): not rules.buu and is_floored,
        t("result.remainder-note"): any(own.remainder for own in standings),
        t("result.deposit-note", deposit=result.deposit_to_top): result.deposit_to_top,
        t("result.unclaimed-note", deposit=result.deposit_to_nobody): result.deposit_to_nobody,
        t("result.deduction-note"): any(own.deduction for own in standings),
        t("result.tie-note"): len({own.place for own in standings}) < len(standings),
        t("step.bust-unpaid"): game.unpaid_bust,
    }
    return [note for note, holds in applies.items() if holds]


def _name(view: GameView, seat: int) -> str:
    player = view.players[seat]
    mark = "staff-seat" if player.is_staff else player.absence
    return f"{player.name} ({t(f'game.{mark}')})" if mark else player.name


def _fouls(view: GameView, seat: int) -> str:
    rulings = Tally(
        "dead-hand" if step.ruling == "chombo-at-draw" else step.ruling
        for step in view.game.steps
        if seat in step.offenders and step.ruling != "legal"
    )
    # Deductions given with the final scores take the place of those recorded hand by hand.
    if view.game.rules.chombo.payment == "deduction":
        rulings["chombo"] = view.game.state.deducted.count(seat)
    return listed(f"{t(f'ruling.{ruling}')}×{count}" for ruling, count in (+rulings).items())
