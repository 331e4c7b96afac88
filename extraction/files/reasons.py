"""Why a file was not read, or only in part."""

from extraction.reasons import define, gettext_noop

UNKNOWN_FORMAT = define("file-unknown-format", gettext_noop("The file is in a format that cannot be read."))
LOCKED = define("file-locked", gettext_noop("The file is locked with a password."))
BROKEN = define("file-broken", gettext_noop("The file is damaged or cut short."))
SCAN = define("file-scan", gettext_noop("The file is a scan: it holds pictures, and no text that can be read."))
GARBLED = define("file-garbled", gettext_noop("The file’s fonts do not say which characters they draw."))
BLANK = define("file-blank", gettext_noop("The file holds no text."))

TOO_LARGE = define("file-too-large", gettext_noop("The file is larger than the limit of %(mebibytes)s MiB."))
UNPACKS_TOO_LARGE = define(
    "file-unpacks-too-large", gettext_noop("The file unpacks to more than the limit of %(mebibytes)s MiB.")
)
TOO_SLOW = define("file-too-slow", gettext_noop("Reading the file took more than the limit of %(seconds)s seconds."))
TOO_HUNGRY = define(
    "file-too-hungry", gettext_noop("Reading the file took more than the limit of %(mebibytes)s MiB of memory.")
)
TIMED_OUT = define(
    "file-timed-out",
    gettext_noop("The machine was too busy to read the file within %(seconds)s seconds. It waits to be read again."),
)
CRASHED = define("file-crashed", gettext_noop("The file crashed the program that was reading it."))

PARTLY_BROKEN = define(
    "file-partly-broken", gettext_noop("The file is damaged or cut short, so part of its text may be missing.")
)
PAGES_UNREAD = define(
    "file-pages-unread",
    gettext_noop("Pages that are pictures, or whose text cannot be read: %(unread)s of %(pages)s."),
)
TOO_MANY_PAGES = define(
    "file-too-many-pages", gettext_noop("Only the first %(limit)s of the file’s %(pages)s pages were read.")
)
TOO_LONG = define("file-too-long", gettext_noop("The file is too long, and only its start was read."))

ONE_VOLUME = define(
    "file-one-volume",
    gettext_noop("The archive is split into volumes. A file that is not whole in one of them cannot be read."),
)
TOO_FAR_IN = define(
    "file-too-far-in",
    gettext_noop("The archive could not be unpacked as a whole, and this file lies too far in to be unpacked alone."),
)
TOO_MANY_ENTRIES = define(
    "file-too-many-entries", gettext_noop("The archive holds more than the limit of %(limit)s entries.")
)
TOO_MANY_MEMBERS = define("file-too-many-members", gettext_noop("Only the first %(limit)s files inside it were read."))
NESTED_TOO_DEEP = define(
    "file-nested-too-deep", gettext_noop("Archives inside archives are unpacked only %(limit)s deep.")
)
MEMBERS_UNREAD = define(
    "file-members-unread", gettext_noop("Files inside it that were not read whole: %(unread)s of %(files)s.")
)
OBJECTS_UNREAD = define(
    "file-objects-unread", gettext_noop("Files or objects that are embedded in it, and were not read: %(count)s.")
)

WAITING = define(
    "file-waiting", gettext_noop("Scanned pages or pictures that wait for their text to be recognised: %(pages)s.")
)
TOO_MANY_SCANS = define(
    "file-too-many-scans", gettext_noop("Only its first %(limit)s scanned pages and pictures were recognised.")
)
TOO_MANY_PIXELS = define(
    "file-too-many-pixels", gettext_noop("A picture has more than the limit of %(millions)s million pixels.")
)
BAD_PICTURE = define("file-bad-picture", gettext_noop("A picture is damaged, or in a format that cannot be read."))
TOO_FEW_PIXELS = define(
    "file-too-few-pixels",
    gettext_noop("A picture of under %(width)s by %(height)s pixels is taken for an icon, and was not read."),
)
OUTLINES = define(
    "file-outlines", gettext_noop("A drawing holds no text as such. Letters that are drawn as shapes are not read.")
)
INLINE_PICTURES = define(
    "file-inline-pictures",
    gettext_noop("Pictures that are written into the page’s own code (data: addresses) were not read."),
)
NOT_RECOGNISED = define("file-not-recognised", gettext_noop("The program that recognises text failed on a picture."))
NOT_IN_COMPARISON = define("file-not-in-comparison", gettext_noop("A comparison does not wait for scans to be read."))

PENDING = (WAITING.code, TIMED_OUT.code)  # a file with one of these is read further in the background
