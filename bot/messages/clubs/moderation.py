"""What moderators have done: the public notice of a voided game, and their log."""

from collections.abc import Sequence

from bot.messages import actions
from bot.messages.markdown import bold, escaped, mention
from bot.messages.message import MAX_CONTENT, Message
from bot.messages.pager import pager
from bot.models.clubs.moderation import Act, RecordedAct
from bot.models.games.stored_game import StoredGame
from bot.models.player import COMPUTER, Player
from bot.models.translatable import N_
from bot.text.games.results import result_sentence
from bot.text.names import name_of
from bot.text.translations import Translations, public_translations
from rendering.names import shortened

LOG_PAGE_SIZE = 5  # A reason can be long.

_ACTS = {
    Act.VOID: N_("voided game #{subject}"),
    Act.ABORT: N_("aborted game #{subject}"),
    Act.BAR: N_("barred {member}"),
    Act.UNBAR: N_("lifted the bar on {member}"),
    Act.CANCEL_CHALLENGE: N_("cancelled a challenge from {member}"),
    Act.CLOSE_SEASON: N_("closed season {subject}"),
    Act.DECIDE_MATCH: N_("decided a match of {member} in tournament #{subject}"),
    Act.WITHDRAW_PLAYER: N_("withdrew {member} from tournament #{subject}"),
    Act.CANCEL_TOURNAMENT: N_("cancelled tournament #{subject}"),
    Act.END_SERIES: N_("made tournament #{subject} the last of its series"),
}


def voided(stored: StoredGame, by: Player, reason: str) -> Message:
    """The public notice that a result no longer counts."""
    translations = public_translations(stored.match.place, stored.match.settings)
    line = translations.gettext("{name} has voided the result of game #{number}.")
    line = line.format(name=bold(name_of(by, translations)), number=stored.id)
    return Message(f"{line}\n> {escaped(reason)}" if reason else line)


def log_page(acts: Sequence[RecordedAct], translations: Translations, *, page: int) -> Message:
    """One page of the moderators' log. One act more than fits means that more follow."""
    _, lines = translations.gettext, []

    def person(player_id: int | None) -> str:
        if player_id == COMPUTER:
            return _("Computer")
        return mention(player_id) if player_id else _("Former player")

    for each in acts[:LOG_PAGE_SIZE]:
        what = _(_ACTS[each.act]).format(subject=each.subject, member=person(each.member_id))
        if each.opponent_id is not None:
            names = person(each.member_id), person(each.opponent_id)
            what += f" · {names[0]} – {names[1]}"
            if each.verdict and each.act is not Act.VOID:
                what += f" · {result_sentence(each.verdict, names, translations)}"
            elif winner := each.verdict and each.verdict.winner:
                what += " · " + _("{name} had won.").format(name=names[winner.seat])
        lines.append(f"<t:{each.unix_time}:f> {person(each.moderator_id)}: {what}")
        lines += [f"> {escaped(each.reason)}"] if each.reason else []
    content = shortened("\n".join(lines) or _("No moderator has done anything yet."), MAX_CONTENT)
    arrows = pager(actions.ModerationPage, page, has_more=len(acts) > LOG_PAGE_SIZE)
    return Message(content, rows=[arrows])
