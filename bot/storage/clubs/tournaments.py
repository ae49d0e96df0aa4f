"""Tournaments, each read whole with its entrants and pairings."""

from dataclasses import replace
from typing import NamedTuple

from bot.models.clubs.repeat import Repeat
from bot.models.clubs.tournament import (
    Entrant,
    Format,
    Pairing,
    PairingState,
    Stage,
    Tournament,
    Trouble,
)
from bot.models.place import Place
from bot.storage import columns
from bot.storage.database import Reader, Row, Transaction, Writer

_LISTED = "id, name, channel, starts"
_NOT_OVER = f"stage NOT IN ('{Stage.FINISHED}', '{Stage.CANCELLED}')"


async def get(db: Reader, tournament_id: int) -> Tournament | None:
    """The tournament with this id, over or not."""
    row = await db.one(
        f"""SELECT *, {columns.select_settings("tournaments")},
        {columns.select_player("tournaments", "organiser")} FROM tournaments WHERE id = ?""",
        [tournament_id],
    )
    if row is None:
        return None
    entrants = await db.all(
        """SELECT entrants.*, name, username, choices,
            (SELECT max(until) FROM away_periods WHERE player = entrants.player AND NOT is_over)
                AS away_until
        FROM entrants
        LEFT JOIN members ON members.player = entrants.player AND server = ?
        LEFT JOIN preferences ON preferences.player = entrants.player
        WHERE tournament = ? ORDER BY number""",
        [row["server"], tournament_id],
    )
    sql = "SELECT * FROM pairings WHERE tournament = ? ORDER BY round, number"
    return Tournament(
        id=tournament_id,
        place=Place(row["server"], row["channel"], locale=row["locale"]),
        settings=columns.settings_from(row["settings"]),
        name=row["name"],
        format=Format(row["format"]),
        terms=columns.terms_from(row["terms"]),
        organiser=columns.player_from(row, "organiser"),
        cap=row["cap"],
        opened=row["opened"],
        starts=row["starts"],
        called_for=row["called_for"],
        rounds=row["rounds"],
        repeat=_repeat_from(row),
        usual_name=row["usual_name"],
        usual_cap=row["usual_cap"],
        stage=Stage(row["stage"]),
        check_in_ends=row["check_in_ends"],
        ended=row["ended"],
        had_too_few=bool(row["had_too_few"]),
        entrants=tuple(map(_entrant_from, entrants)),
        pairings=tuple(map(_pairing_from, await db.all(sql, [tournament_id]))),
        announced_round=row["announced_round"],
        trouble=row["trouble"] and Trouble(row["trouble"]),
        version=row["version"],
        shown_version=row["shown"],
        message_id=row["message"],
    )


class Listed(NamedTuple):
    """What a list shows of a tournament."""

    id: int
    name: str
    channel_id: int
    starts: int | None


async def recent_in(db: Reader, server_id: int, *, limit: int) -> list[Listed]:
    """A server's last tournaments, newest first."""
    sql = f"SELECT {_LISTED} FROM tournaments WHERE server = ? ORDER BY id DESC LIMIT ?"
    return [Listed(*row) for row in await db.all(sql, [server_id, limit])]


async def id_of_thread(db: Reader, thread: Place) -> int | None:
    """The tournament that opened this thread for one of its matches, if any did."""
    sql = """SELECT tournament FROM pairings JOIN tournaments ON id = tournament
            WHERE channel = :parent AND thread = :thread
        UNION ALL SELECT tournament FROM games JOIN matches ON matches.id = match_id
            WHERE games.channel = :thread AND tournament IS NOT NULL"""
    rows = await db.all(sql, {"parent": thread.parent_id, "thread": thread.channel_id})
    return next((tournament_id for (tournament_id,) in rows), None)


async def unfinished_in(db: Reader, server_id: int) -> list[Listed]:
    """A server's tournaments that are not over."""
    sql = f"SELECT {_LISTED} FROM tournaments WHERE server = ? AND {_NOT_OVER} ORDER BY id"
    return [Listed(*row) for row in await db.all(sql, [server_id])]


async def unfinished_ids_of(db: Reader, player_id: int) -> list[int]:
    """The tournaments that a player has entered and that are not over, in all servers."""
    sql = f"""SELECT id FROM entrants JOIN tournaments ON id = tournament
        WHERE player = ? AND {_NOT_OVER}"""
    return [tournament_id for (tournament_id,) in await db.all(sql, [player_id])]


async def count_won(db: Reader, player_id: int, server_id: int) -> int:
    """How many of a server's tournaments a player has won."""
    sql = """SELECT count(*) FROM entrants JOIN tournaments ON id = tournament
        WHERE player = ? AND +server = ? AND is_champion"""
    ((count,),) = await db.all(sql, [player_id, server_id])
    return int(count)


async def add(tx: Transaction, tournament: Tournament) -> Tournament:
    """Store a new tournament, and return it with its id."""
    place = tournament.place
    values = _changing_values(tournament) | {
        "server": place.server_id,
        "channel": place.channel_id,
        "locale": place.locale,
        "format": tournament.format,
        "terms": columns.as_json(tournament.terms),
        "organiser": tournament.organiser.id,
        "opened": tournament.opened,
    }
    ((tournament_id,),) = await tx.all(columns.insert_sql("tournaments", values), values)
    return replace(tournament, id=tournament_id)


async def save(tx: Transaction, old: Tournament, new: Tournament) -> Tournament:
    """Store what differs, as a new version that is due at once. Returns that version."""
    if new == old:
        return old
    new = replace(new, version=old.version + 1)
    values = _changing_values(new)
    update = f"UPDATE tournaments SET {columns.assignments(values)} WHERE id = :id"
    await tx.run(update, values | {"id": new.id})
    stale = [(new.id, n) for n, it in enumerate(old.entrants) if (it,) != new.entrants[n : n + 1]]
    await tx.run_many("DELETE FROM entrants WHERE tournament = ? AND number = ?", stale)
    await tx.run_many(
        """INSERT INTO entrants (tournament, number, player, is_present, has_withdrawn, is_champion)
        VALUES (?, ?, ?, ?, ?, ?)""",
        [
            (new.id, n, it.player.id, it.is_present, it.has_withdrawn, it.is_champion)
            for n, it in enumerate(new.entrants)
            if (it,) != old.entrants[n : n + 1]
        ],
    )
    await tx.run_many(
        "DELETE FROM pairings WHERE tournament = ? AND round = ? AND number = ?",
        [(new.id, it.round, it.number) for it in set(old.pairings) - set(new.pairings)],
    )
    await tx.run_many(
        """INSERT INTO pairings (tournament, round, number, white, black, state, winner,
            white_score, black_score, reason, thread, match_id)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [(new.id, *_pairing_values(it)) for it in set(new.pairings) - set(old.pairings)],
    )
    return new


async def set_due(db: Writer, tournament_id: int, clock_time: float | None) -> None:
    """Set when the scheduler looks at a tournament again. None is never."""
    await db.run("UPDATE tournaments SET due = ? WHERE id = ?", [clock_time, tournament_id])


async def release_matches(tx: Transaction, tournament_id: int) -> list[int]:
    """Make a tournament's matches in progress ordinary ones, and return their ids."""
    sql = """UPDATE matches SET tournament = NULL WHERE NOT is_over
        AND id IN (SELECT match_id FROM pairings WHERE tournament = ?) RETURNING id"""
    return [match_id for (match_id,) in await tx.all(sql, [tournament_id])]


async def set_shown(db: Writer, tournament: Tournament, message_id: int | None) -> None:
    """Store that the tournament's message has been brought up to this version."""
    sql = "UPDATE tournaments SET shown = ?, message = ? WHERE id = ?"
    await db.run(sql, [tournament.version, message_id, tournament.id])


def _changing_values(tournament: Tournament) -> dict[str, object]:
    return {
        "name": tournament.name,
        "cap": tournament.cap,
        "usual_name": tournament.usual_name,
        "usual_cap": tournament.usual_cap,
        "starts": tournament.starts,
        "called_for": tournament.called_for,
        "repeat": tournament.repeat and columns.as_json(tournament.repeat),
        "rounds": tournament.rounds,
        "stage": tournament.stage,
        "check_in_ends": tournament.check_in_ends,
        "ended": tournament.ended,
        "had_too_few": tournament.had_too_few,
        "announced_round": tournament.announced_round,
        "trouble": tournament.trouble,
        "version": tournament.version,
        "due": 0,
    }


def _pairing_values(it: Pairing) -> tuple[object, ...]:
    result = it.state, it.winner, *it.score, it.reason
    return it.round, it.number, *it.entrants, *result, it.thread_id, it.match_id


def _repeat_from(row: Row) -> Repeat | None:
    if not row["repeat"]:
        return None
    repeat = columns.from_json(Repeat, row["repeat"])
    # A series that an earlier release stored has no latest date but its edition's.
    return replace(repeat, latest_date=repeat.latest_date or row["starts"])


def _entrant_from(row: Row) -> Entrant:
    return Entrant(
        replace(
            columns.member_from(row["player"], row),
            preferences=columns.preferences_from(row["choices"]),
            away_until=row["away_until"],
        ),
        is_present=bool(row["is_present"]),
        has_withdrawn=bool(row["has_withdrawn"]),
        is_champion=bool(row["is_champion"]),
    )


def _pairing_from(row: Row) -> Pairing:
    return Pairing(
        row["round"],
        row["number"],
        (row["white"], row["black"]),
        state=PairingState(row["state"]),
        winner=row["winner"],
        score=(row["white_score"], row["black_score"]),
        reason=row["reason"],
        thread_id=row["thread"],
        match_id=row["match_id"],
    )
