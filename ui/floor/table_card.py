"""One table on the floor, to be read at a glance."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from parlor.counter.floor import TableView
from parlor.counter.game_view import GameView
from parlor.counter.rentals import RentalView
from parlor.text import t
from parlor.text.figures import listed, signed_tenths, table_text, yen
from ui.floor.tables import minutes_since, table_status
from ui.game.seats import player_marks
from ui.kit import theme
from ui.kit.button import Button, write

_RIGHT, _CENTRE = Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignCenter
_BAND, _FOOT = 32, 22


class TableCard(Button):
    def __init__(self, table: TableView, now: datetime, pressed: Callable[[], object]) -> None:
        super().__init__(table_text(table.name), pressed)
        self.table, self.now = table, now
        self.tall().setMinimumHeight(140)
        self.setMaximumHeight(260)

    def sizeHint(self) -> QSize:
        return QSize(200, 140)

    def show_table(self, table: TableView, now: datetime) -> None:
        self.table, self.now = table, now
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        painter, table = QPainter(self), self.table
        self.paint_face(painter)
        running = table.game is not None and table.game.status == "running"
        fill = (
            theme.FELT
            if running
            else theme.BLUE
            if table.rental
            else theme.GOLD
            if table.game
            else theme.PAPER
        )
        ink = theme.WHITE if running or table.rental else theme.INK
        band = QRect(4, 4, self.width() - 8, _BAND)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(band, 5, 5)
        band.adjust(8, 0, -8, 0)
        write(painter, band.adjusted(0, 0, -band.width() // 2, 0), self.title, 18, ink, bold=True)
        write(painter, band, table_status(table), 15, ink, _RIGHT)

        body = QRect(12, _BAND + 7, self.width() - 24, self.height() - _BAND - _FOOT - 12)
        if table.game and (running or not table.rental):
            foot = self._paint_game(painter, body, table.game)
        elif table.rental:
            foot = self._paint_rental(painter, body, table.rental)
        else:
            write(painter, body, t("floor.press-to-seat"), 14, theme.MUTED, _CENTRE)
            foot = ""
        urgent = ""
        if table.successors:
            urgent = t("floor.next-up", names=listed(table.successors))
        elif booking := table.booking:
            urgent = t("floor.booked", time=f"{booking.starts_at:%H:%M}", name=booking.name)
        under = QRect(12, body.bottom() + 1, body.width(), _FOOT)
        write(
            painter,
            under,
            urgent or foot,
            12,
            theme.AMBER if urgent else theme.MUTED,
            bold=bool(urgent),
        )

    def _paint_game(self, painter: QPainter, body: QRect, view: GameView) -> str:
        game, state = view.game, view.game.state
        height = body.height() // 4
        size = min(max(height - 5, 13), 16)
        for line, seat in enumerate(game.result.order if game.result else game.rules.seats):
            box = QRect(body.left(), body.top() + line * height, body.width(), height)
            if game.result:
                own = game.result.standings[seat]
                lead, figure = (
                    str(own.place),
                    f"{own.score:,}" if game.rules.buu else signed_tenths(own.points),
                )
            else:
                lead = t("seat.dealer")[:1] if seat == state.dealer else ""
                figure = f"{state.scores[seat]:,}" if game.steps else ""
            marks = " ".join(player_marks(view.players[seat]))
            write(painter, box, lead, 13, theme.RED if not game.result else theme.MUTED, bold=True)
            write(
                painter,
                box,
                figure,
                size,
                theme.RED if figure.startswith("-") else theme.INK,
                _RIGHT,
            )
            box.adjust(20, 0, -62 if figure else 0, 0)
            write(painter, box, marks, 11, theme.AMBER, _RIGHT, bold=True)
            box.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(marks), 0)
            write(painter, box, view.names[seat], size)
        parts = [str(game.rules.title)]
        if not game.result and view.started_at:
            parts.append(t("common.minutes", n=minutes_since(view.started_at, self.now)))
        if state.deposit and not game.result:
            parts.append(t("game.deposit", points=state.deposit))
        if self.table.rental:
            parts[0] = f"{t('rental.title')} {yen(self.table.rental.price)}"
        return " ・ ".join(parts)

    def _paint_rental(self, painter: QPainter, body: QRect, rental: RentalView) -> str:
        half = body.height() // 2
        host = t("slip.customer", name=rental.host.name)
        group = f"{host}  {t('common.people', n=len(rental.clock.present))}"
        write(painter, body.adjusted(0, 0, 0, -half), group, 16, align=_CENTRE)
        write(
            painter,
            body.adjusted(0, half - 12, 0, 0),
            yen(rental.price),
            26,
            align=_CENTRE,
            bold=True,
        )
        return (
            f"{rental.tariff.name} ・ {rental.clock.started_at.astimezone(self.now.tzinfo):%H:%M}〜"
        )
