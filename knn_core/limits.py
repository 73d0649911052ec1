"""Input past these limits is refused at once. All lie above real use; see docs/data.md."""

from knn_core.common import InputError

MB = 1024 * 1024
FILE_BYTES = 200 * MB  # server.maxUploadSize in .streamlit/config.toml says the same
TEXT_BYTES = MB  # a bitmap text file is about 1 kB
UCI_FILE_BYTES = 16 * MB  # of one .Z file, unpacked
PIXELS = 80_000_000
JPEG_PIXELS = 210_000_000  # it is decoded at a fraction of its size, unless it is progressive
# Their decoders take more memory, and that of AVIF in Pillow 13.1 fails on 48 megapixels.
PIXELS_BY_FORMAT = {"WEBP": 36_000_000, "AVIF": 36_000_000, "HEIF": 65_000_000}
PICTURE_SIDE = 65_535
MEMBERS = 200_000
GREY_DIGITS = 300_000  # in one array or table; EMNIST has 240,000
TABLE_ROWS = 500_000
TABLE_COLUMNS = 70_000  # room for pictures of 256 pixels a side
TABLE_FEATURES = 5_000  # columns of a table that holds no pictures
TABLE_CELLS = 50_000_000  # once its text has become columns of 0 and 1
WRITERS = 500
UNPACKED_BYTES = 2048 * MB
DENSE_CELLS = 250_000_000  # of a sparse table that has to be filled in: 2 GB
LABELS, LABEL_LETTERS = 200, 60
TAUGHT = 500
HANDWRITTEN = 200  # prompted digits in one browser
PEN_POINTS = 20_000  # of one drawing: minutes of scribbling
MARKS = 10_000  # separate marks in one picture: 2,000 digits, with their pieces and specks


def check(name: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(f"{name}: too large: {amount:,} {unit}, and the limit is {limit:,}")
