"""A tournament's results as CSV files, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from bot.messages.clubs.tournament import title_of
from bot.messages.message import Message, Upload
from bot.models.clubs.tournament import Format, Pairing, Stage, Tournament
from bot.models.clubs.tournament_ranking import ranking
from bot.models.games.match import Verdict
from bot.text.names import entrant_names
from bot.text.translations import Translations


def export(tournament: Tournament, translations: Translations) -> Message:
    """Every pairing, and for a league or a Swiss tournament the table. The headings are English."""

    names = entrant_names(tournament, translations)

    def name(number: int | None) -> str:
        return "" if number is None else _as_text(names[number])

    def how(pairing: Pairing) -> str:
        if pairing.verdict is Verdict.FORFEIT and None not in pairing.entrants:
            return "double forfeit"
        is_called_off = tournament.stage is Stage.CANCELLED and not pairing.is_over
        return "cancelled" if is_called_off else pairing.state

    pairings = [
        (it.round, *map(name, (*it.entrants, it.winner)), *it.score, how(it), _as_text(it.reason))
        for it in tournament.pairings
    ]
    headings = "round white black winner white_score black_score how reason"
    uploads = [_file(f"tournament-{tournament.id}-results.csv", headings, pairings)]
    if tournament.format is not Format.KNOCKOUT:
        table = [
            (rank, name(it.entrant), *it[1:], int(tournament.entrants[it.entrant].has_withdrawn))
            for rank, it in enumerate(ranking(tournament), 1)
        ]
        headings = "rank name points first_tie_break second_tie_break withdrawn"
        uploads.append(_file(f"tournament-{tournament.id}-table.csv", headings, table))
    refusal = translations.gettext(
        "Discord has limited uploads in this server, so I cannot send the files."
    )
    return Message(title_of(tournament), uploads=uploads, instead_of_uploads=refusal)


def _as_text(text: str) -> str:
    """Text that no spreadsheet takes for a formula, a number or a date."""
    return text if not text or text[0].isalpha() else f"'{text}"


def _file(name: str, headings: str, rows: Iterable[Sequence[object]]) -> Upload:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([headings.split(), *rows])
    # Without the mark, Excel reads Greek names in the wrong encoding.
    return Upload(name, out.getvalue().encode("utf-8-sig", errors="replace"))
