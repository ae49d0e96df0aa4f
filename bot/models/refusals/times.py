"""Refusals that concern times."""

from bot.models.errors import RefusalReason
from bot.models.translatable import N_


class TimeRefusal(RefusalReason):
    """Why a typed time or zone is turned down."""

    START_WORD_UNKNOWN = N_(
        "I cannot read `{typed}` in that time. Write it like `tomorrow 7pm`, `Saturday 19:00`, "
        "`16 Jan 18:00 Athens` or `in 2 hours`."
    )
    START_WORD_CONFLICTS = N_(
        "`{typed}` does not fit the rest of that time. Leave one of them out."
    )
    START_DOES_NOT_EXIST = N_("There is no such day or time as `{typed}`.")
    START_IS_PAST = N_("That time is past. Give one that is still to come.")
    START_OUT_OF_RANGE = N_("The start must be in the next {count} days.")
    START_NEEDS_TIME = N_("That gives no clear time of day. Add one, such as `19:00` or `7pm`.")
    START_MAY_BE_A_WAIT = N_(
        "That could be a time of day or a wait. Write it like `20:00` or `in 20 hours`."
    )
    START_IS_RANGE = N_("That is a range, or two times. Give only the start.")
    START_DAY_UNCLEAR = N_(
        "That could mean more than one day. Give the date with the month's name, as in `3 April`."
    )
    START_ON_OTHER_WEEKDAY = N_("`{typed}` is not on that day of the week. Leave one of them out.")
    START_AFTER_MIDNIGHT = N_(
        "That could be the start of that day or of the next. Write it like `Sunday 00:30`."
    )
    START_ZONE_OUT_OF_SEASON = N_(
        "The clocks are not on `{typed}` on that date, so it could be an hour out. Name a city."
    )
    START_IN_CLOCK_CHANGE = N_(
        "The clocks change then, so that time comes twice or not at all. Pick another."
    )
    SEVERAL_ZONES = N_("That could be several time zones. Give one of these: `{typed}`")
    NO_SUCH_ZONE = N_(
        "I know no time zone by `{typed}`. Type your country or its capital, such as Athens, and "
        "pick from the list."
    )
