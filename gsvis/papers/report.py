"""The words around a figure: as HTML for the app and the site, and as text for a terminal."""

from collections.abc import Iterable
from dataclasses import replace
from html import escape
from importlib.resources import files
from itertools import groupby

from gsvis.papers import stored
from gsvis.papers.claims import FAILS, HOLDS, HOW_JUDGED, INCONCLUSIVE, Finding
from gsvis.papers.figure import Reproduction
from gsvis.plotting.chart import Chart
from gsvis.plotting.legend import legend_items

STYLE = f"<style>{(files(__package__) / 'report.css').read_text(encoding='utf-8')}</style>"
EXTRAS = "Extra checks"

_MARKS = {HOLDS: ("holds", "✓"), FAILS: ("fails", "✕"), INCONCLUSIVE: ("open", "?")}


def heading(shown: Reproduction) -> str:
    name, title = escape(shown.figure.name), escape(shown.figure.title)
    return f'<h1 class="paper-heading"><small>{name}</small> {title}</h1>'


def grid(shown: Reproduction) -> str:
    """The variables by which report.css lays out the panels."""
    rows, is_plane = shown.rows, shown.charts[0].extent is not None
    across = len(rows[0])
    # A panel of points is wider than high, so more height would only separate the rows.
    tallest = f"{(70 if shown.is_wide else 60) * len(rows) // across}vw" if is_plane else "45vw"
    return (
        f"--paper-columns: {across}; --paper-tallest: {tallest}; "
        f"--paper-row-on-phone: {17 if is_plane else 28}rem"
    )


def panel_title(chart: Chart) -> str:
    return f'<p class="paper-panel-title"><b>({chart.letter})</b> {escape(chart.title)}</p>'


def caption(shown: Reproduction) -> str:
    """With the legend and, for full screen only, what we found and the warnings."""
    legend = f'<p class="paper-legend">{legend_items(shown.charts)}</p>'
    presented = f'<div class="paper-text paper-presented">{_found(shown)}{_warnings(shown)}</div>'
    return f'{legend}<p class="paper-caption">{escape(shown.caption)}</p>{presented}'


def _found(shown: Reproduction) -> str:
    return f"<p><b>We found.</b> {escape(shown.found)}</p>"


def _warnings(shown: Reproduction) -> str:
    text = escape(" ".join(shown.warnings))
    return f'<p class="paper-warning">{text}</p>' * bool(text)


def origin(shown: Reproduction) -> str:
    """That the results are stored, or else whether they agree with the stored ones."""
    figure, results = shown.figure, shown.results
    if results.stored_by:
        return (
            f"Stored results of {shown.sample}, made by gsvis {results.stored_by}. To compute "
            f"them yourself, run “gsvis reproduce {figure.key} --corrected”."
        )
    comparison = stored.compare(figure, results.table)
    if not (comparison.compared and figure.has_stored_settings(results.options)):
        return _verdicts_compared(shown)
    equal = (
        f"{comparison.equal:,} of {comparison.compared:,} values are equal, to within "
        f"{100 * stored.TOLERANCE:g} points"
    )
    if others := len(figure.values(results.table)) - comparison.compared:
        equal += f" ({others:,} more are on other data)"
    if comparison.changed_methods:
        changed = "; ".join(comparison.changed_methods)
        return f"This run does not agree with the stored results: {equal}. Changed: {changed}."
    return f"This run agrees with the stored results: {equal}."


def _verdicts_compared(shown: Reproduction) -> str:
    before = shown.figure.show(stored.load(shown.figure.key), shown.display).findings
    verdicts = {(one.panel, one.claim): one.verdict for one in before}
    same = sum(verdicts.get((one.panel, one.claim)) == one.verdict for one in shown.findings)
    return (
        "This run has other settings or data than the stored results, so its values differ. "
        f"{same} of its {len(shown.findings)} verdicts agree with theirs."
    )


def origin_html(shown: Reproduction) -> str:
    return f'<p class="paper-origin">{escape(origin(shown))}</p>'


def beside(shown: Reproduction) -> str:
    """The citation, the paper's claim, what we found, and the verdicts."""
    figure, paper = shown.figure, shown.figure.paper
    link = f'<a href="{escape(paper.url)}" target="_blank" rel="noopener noreferrer">'
    switches = paper.difference + f" “{EXTRAS}” are not in the paper." * figure.has_extras
    return f"""<div class="paper-text{" paper-wide" * shown.is_wide}">
<p class="paper-citation">{link}{escape(paper.citation)}</a></p>
<p><b>The paper claims.</b> {escape(figure.claim)}</p>
{_found(shown)}<p class="paper-key">{escape(switches)}</p>
{_verdicts(shown)}{_warnings(shown)}</div>"""


def _verdicts(shown: Reproduction) -> str:
    """Panels that have the same claims share a table, with a column for each."""
    panels = [list(group) for _, group in groupby(shown.findings, lambda finding: finding.panel)]
    alike = groupby(panels, lambda findings: [finding.claim for finding in findings])
    tables = "".join(_table(list(group), shown) for _, group in alike)
    key = f"Means of {shown.sample} ± their 95% confidence intervals."
    key += " Differences are in percentage points." * any(
        finding.claim.statistic.is_difference for finding in shown.findings
    )
    return f'<div data-testid="gsvis-verdicts">{tables}<p class="paper-key">{key}</p></div>'


def _table(panels: list[list[Finding]], shown: Reproduction) -> str:
    head = f"<th>{escape(shown.form)}</th>" + "".join(
        f"<th>{f'({findings[0].panel})' if findings[0].panel else 'Verdict'}</th>"
        for findings in panels
    )
    rows = "".join(
        f"<tr><td>{escape(row[0].claim.sentence)}</td>{''.join(map(_cell, row))}</tr>"
        for row in zip(*panels, strict=True)
    )
    return f'<table class="paper-verdicts"><tr>{head}</tr>{rows}</table>'


def _cell(finding: Finding) -> str:
    kind, mark = _MARKS[finding.verdict]
    badge = f'<span class="paper-verdict {kind}">{mark} {finding.verdict}</span>'
    return f'<td>{badge} <span class="paper-number">{finding.formatted}</span></td>'


def settings(shown: Reproduction) -> str:
    figure = shown.figure
    lists = (
        _list("The paper states", figure.stated),
        _list("We chose", figure.chosen),
        _list("Notes", [figure.paper.correction, HOW_JUDGED, *shown.notes]),
    )
    return f'<div class="paper-columns">{"".join(lists)}</div>'


def _list(title: str, lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f'<div class="paper-list"><b>{title}</b><ul>{items}</ul></div>'


def as_text(shown: Reproduction) -> str:
    """With the verdicts on every form that was run, and on our own checks."""
    figure = shown.figure
    lines = [
        f"{figure.paper.citation}.",
        f"The paper claims: {figure.claim}",
        *(f"Note: {warning}" for warning in shown.warnings),
        shown.caption,
        origin(shown),
    ]
    for corrected in figure.forms_in(shown.results):
        form = figure.show(shown.results, replace(shown.display, corrected=corrected, extras=True))
        lines += ["", f"{form.form}:"] if form.found in lines else ["", form.found, f"{form.form}:"]
        lines += [
            f"  {one.verdict:<14}{one.formatted:>15}  "
            f"{f'({one.panel}) ' * bool(one.panel)}{one.claim.sentence}"
            for one in form.findings
        ]
    return "\n".join([figure.heading, *(f"  {line}".rstrip() for line in lines)])
