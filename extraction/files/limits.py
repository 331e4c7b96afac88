"""What one file may cost."""

MEBIBYTE = 2**20
MOST_BYTES = 50 * MEBIBYTE
MOST_UNPACKED = 200 * MEBIBYTE  # of the parts of a DOCX, XLSX or OFD, or of an archive and those inside it
MOST_PAGES = 500
MOST_CHARACTERS = 1_000_000  # what 500 dense pages hold
MOST_MEMORY = 1024 * MEBIBYTE
MOST_SECONDS = 20  # of processor time, so that a busy machine reads the same files as an idle one
LONGEST_WAIT = 50  # seconds by the clock; it also ends a child whose parent was killed

MOST_MEMBERS = 200  # files that are read of an archive and those inside it
MOST_ENTRIES = 10_000  # of an archive that is opened at all: listing them takes a tenth of a second
DEEPEST_ARCHIVE = 3  # an archive in an archive in an archive

MOST_SCANS = 100  # pages and pictures that are recognised of one file
LEAST_WIDTH, LEAST_HEIGHT = 300, 100  # pixels; a smaller picture is an icon, a logo or a rule
MOST_PIXELS = 50_000_000  # an A4 page at 600 dpi has 35 million
SCAN_SECONDS = 120  # of processor time for one of them; a poster is as much work as ten pages
SCAN_MEMORY = 2048 * MEBIBYTE
SCAN_WAIT = 1800  # seconds by the clock, as it gives way to all other work
