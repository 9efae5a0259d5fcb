"""A manager's report on A4."""

from collections.abc import Sequence
from typing import Any

from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.charts.linecharts import HorizontalLineChart
from reportlab.graphics.shapes import Drawing
from reportlab.lib.units import mm
from reportlab.platypus import CondPageBreak, Flowable, PageBreak

from parlor.tabular import Chart, Figure, Report, Section
from parlor.text import t
from reports.page import GREEN, GREY, HAIRLINE, Page, grid, side_by_side
from reports.text import Text, font

_SIZE = 8
_GUTTER = 7 * mm
_MOST_ROWS_IN_A_HALF = 30


def report_pdf(reports: Sequence[Report]) -> bytes:
    page = Page("a4", reports[0].title)
    for report in reports:
        if page.story:
            page.story.append(PageBreak())
        _lay_out(page, report)
    return page.pdf()


def _lay_out(page: Page, report: Report) -> None:
    page.story.append(Text(report.title, 18, bold=True, ink=GREEN))
    page.story += [Text(line, _SIZE + 0.5, ink=GREY) for line in report.lines]
    page.rule(heavy=True)
    if report.headlines:
        tiles = [
            [Text(label, _SIZE, ink=GREY), Text(str(figure), 14, bold=True)]
            for label, figure in report.headlines
        ]
        page.story.append(side_by_side(tiles, [page.width / len(tiles)] * len(tiles)))
    half = (page.width - _GUTTER) / 2
    if len(report.charts) == 1:
        page.gap()
        page.story += _chart(report.charts[0], page.width)
    else:
        _in_pairs(page, [_chart(chart, half) for chart in report.charts], half)

    halves: list[list[Flowable]] = []
    for section in report.sections:
        if section.wide or len(section.rows) > _MOST_ROWS_IN_A_HALF:
            _in_pairs(page, halves, half)
            halves = []
            page.gap(0.8)
            page.story += [CondPageBreak(25 * mm), *_section(section, page.width)]
        else:
            halves.append(_section(section, half))
    _in_pairs(page, halves, half)


def _in_pairs(page: Page, blocks: Sequence[list[Flowable]], half: float) -> None:
    for index in range(0, len(blocks), 2):
        right = blocks[index + 1] if index + 1 < len(blocks) else ""
        page.gap(0.8)
        page.story.append(side_by_side([blocks[index], "", right], [half, _GUTTER, half]))


def _heading(title: str) -> Text:
    return Text(title, _SIZE + 2, bold=True, ink=GREEN)


def _section(section: Section, width: float) -> list[Flowable]:
    if not section.rows:
        return [_heading(section.title), Text(t("common.none"), _SIZE, ink=GREY)]
    rows = [[str(cell) for cell in row] for row in section.rows]
    table = grid(section.columns, rows, section.holds_figures, width, _SIZE, section.has_total)
    return [_heading(section.title), table]


def _chart(chart: Chart, width: float) -> list[Flowable]:
    drawing = Drawing(width, 36 * mm, initialFontName=font())
    if not chart.points:
        return [_heading(chart.title), drawing]
    unit = chart.points[0][1].unit
    plot: Any = VerticalBarChart() if chart.style == "bars" else HorizontalLineChart()
    plot.x, plot.y, plot.width, plot.height = 14 * mm, 6 * mm, width - 15 * mm, 27 * mm
    plot.data = [[figure.value for _, figure in chart.points]]
    if chart.style == "bars":
        plot.bars[0].fillColor, plot.bars.strokeColor = GREEN, None
    else:
        plot.lines[0].strokeColor = GREEN
    ticks = chart.ticks
    values, labels = plot.valueAxis, plot.categoryAxis
    values.valueMin, values.valueMax, values.valueSteps = ticks[0], ticks[-1], ticks
    values.labelTextFormat = lambda value: str(Figure(int(value), unit))
    values.visibleGrid, values.gridStrokeColor, values.visibleAxis = True, HAIRLINE, False
    every = -(
        -len(chart.points) // int(width / (5 * mm if len(chart.points[-1][0]) < 3 else 8 * mm))
    )
    labels.categoryNames = [
        name if n % every == 0 else "" for n, (name, _) in enumerate(chart.points)
    ]
    labels.labelAxisMode, labels.strokeColor = "low", HAIRLINE
    for axis in (values, labels):
        axis.labels.fontName, axis.labels.fontSize, axis.visibleTicks = font(), 6, False
    drawing.add(plot)
    return [_heading(chart.title), drawing]
