"""Announcements that are still to be posted."""

from bot.models.announcement import Announcement, AnnouncementKind
from bot.models.server import Place
from bot.storage.database import Reader, Writer


async def add(db: Writer, announcement: Announcement) -> None:
    """Queue an announcement, behind any others for its channel."""
    place = announcement.place
    await db.run(
        """INSERT INTO announcements (server, channel, locale, kind, subject, detail)
        VALUES (:server, :channel, :locale, :kind, :subject, :detail)""",
        {"server": place.server_id, "channel": place.channel_id, "locale": place.locale}
        | {"kind": announcement.kind, "subject": announcement.subject}
        | {"detail": announcement.detail},
    )


async def oldest_in(db: Reader, channel_id: int) -> Announcement | None:
    """The next one for this channel, if there is any."""
    sql = "SELECT * FROM announcements WHERE channel = ? ORDER BY id LIMIT 1"
    if (row := await db.one(sql, [channel_id])) is None:
        return None
    place = Place(row["server"], row["channel"], locale=row["locale"])
    kind = AnnouncementKind(row["kind"])
    return Announcement(place, kind, row["subject"], row["detail"], row["id"])


async def postpone(db: Writer, channel_id: int, clock_time: float) -> None:
    """Leave a channel's announcements until this time."""
    await db.run("UPDATE announcements SET due = ? WHERE channel = ?", [clock_time, channel_id])


async def remove(db: Writer, announcement_id: int) -> None:
    """Forget one that was posted, or that cannot be."""
    await db.run("DELETE FROM announcements WHERE id = ?", [announcement_id])
