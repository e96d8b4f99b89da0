"""A tournament as a forum post. It is all lists, since forums share no tag for a table."""

from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import ordinal

from encounters.exports.markup import Markup

from .display import Board, Card
from .formats import Standing
from .models import Entrant


def write(board: Board, markup: Markup, site: str) -> str:
    """`site` is what goes before a path, to make a link."""
    return "\n\n".join(_blocks(board, markup, site)) + "\n"


def _blocks(board: Board, markup: Markup, site: str) -> Iterator[str]:
    tournament, text = board.tournament, markup.text
    terms = [tournament.system.name, tournament.plan.name, tournament.get_best_of_display()]
    page = markup.link(site + tournament.get_absolute_url(), tournament.get_phase_display())
    yield markup.heading(2, text(tournament.name))
    yield f"{text(' · '.join(terms))} · {page}"
    if board.champion:
        how = ", on tie-breaks" if board.is_won_on_tie_breaks else ""
        yield markup.styled("strong", text(f"{board.champion} is the champion{how}."))
    if not tournament.has_begun:
        if board.entrants:
            yield markup.heading(3, "Entrants")
            yield markup.items([text(entrant.name) for entrant in board.entrants])
        return
    for matches in board.rounds:
        cards = [card for card in map(board.card, matches) if not card.is_blank]
        yield markup.heading(3, text(matches[0].round))
        yield markup.items([_match(card, markup, site) for card in cards])
    yield markup.heading(3, "Standings")
    yield markup.items([text(_standing(board, *row)) for row in board.standings])
    yield markup.styled("em", text(tournament.plan.tie_breaks))


def _match(card: Card, markup: Markup, site: str) -> str:
    if card.match.is_bye:
        return markup.text(f"{next((s.label for s in card.sides if s.entrant), 'Nobody')}: a bye")
    names = [
        markup.styled("strong", markup.text(side.label))
        if side.has_won
        else markup.text(side.label)
        for side in card.sides
    ]
    score = "–".join(side.score for side in card.sides if side.score)
    reason = card.pairing.reason if card.pairing else ""
    state = markup.text(f"{card.state}: {reason}" if reason else card.state)
    awaited = markup.text(f"Waiting for {' and '.join(card.awaited)}") if card.awaited else ""
    links = [markup.link(site + link.path, link.label) for link in card.links]
    parts = [f"Match {card.match.number}: {' vs '.join(names)}", score, state, awaited, *links]
    return " · ".join(filter(None, parts))


def _standing(board: Board, standing: Standing, entrant: Entrant) -> str:
    record = f"won {standing.wins}, lost {standing.losses}, drew {standing.draws}"
    columns = zip(board.tournament.plan.columns.values(), standing.figures, strict=True)
    figures = ", ".join(f"{label} {figure:g}" for label, figure in columns)
    place = f"{ordinal(standing.place)}: {entrant}" if standing.place else f"Still in: {entrant}"
    return " · ".join(filter(None, [place, record, figures, entrant.why_gone]))
