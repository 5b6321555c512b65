"""Files that are given by mistake, known by their first bytes, so that a refusal can name them."""

import re

from sgnslab.errors import InputError

HEAD = 512  # bytes that are enough to tell
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # a new Office file with a password begins so too

_UNPACK = "Unpack it first, and give what is inside."
_AS_TABLE = "Save it as .csv."
# A pattern, the kind of file, and a remedy where the kind has one of its own.
_KINDS = [
    (rb"%PDF-", "a PDF", ""),
    (rb"\{\\rtf", "RTF", ""),
    (rb"\x89PNG", "a PNG image", ""),
    (rb"\xff\xd8\xff", "a JPEG image", ""),
    (rb"GIF8[79]a", "a GIF image", ""),
    (OLD_OFFICE, "an old or a locked Office file", ""),
    (
        rb"PK\x03\x04.{26}\w+\.npy",
        "a saved sgnslab model or another NumPy .npz archive",
        "Open a model with `sl.load_model`, or write out its vectors with `sgnslab export`.",
    ),
    (rb"PK\x03\x04", "a zip or an Office file", ""),
    (rb".{257}ustar[\x00 ][0 ][0\x00]", "a tar archive", _UNPACK),
    (rb"\x1f\x8b", "a gzip archive", _UNPACK),
    (rb"BZh\d1AY&SY", "a bzip2 archive", _UNPACK),
    (rb"\xfd7zXZ", "an xz archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"7z\xbc\xaf", "a 7-Zip archive", _UNPACK),
    (rb"Rar!\x1a", "a RAR archive", _UNPACK),
    (
        rb"\xba\x16\x4f\x2f",
        "a fastText model",
        "For its vectors, give the .vec file that fastText writes beside it.",
    ),
    (
        rb"\x80[\x02-\x05]",
        "a Python pickle, such as a gensim model",
        "Write out a gensim model's vectors with `model.wv.save_word2vec_format`.",
    ),
    (rb"\x93NUMPY", "a NumPy array", ""),
    (rb"\x89HDF", "an HDF5 file", ""),
    (rb"PAR1\x15", "a Parquet table", "To read it as a table, end its name in .parquet."),
    (rb"RD[X23]{2}\n|X\n\x00\x00", "data saved by R", _AS_TABLE),
    (rb"\$FL[23]@", "an SPSS table", _AS_TABLE),
    (rb"<stata_dta>", "a Stata table", _AS_TABLE),
]


def refuse_known(head: bytes, name: str, wanted: str, remedy: str) -> None:
    """Refuse a file that begins as one of these kinds does, and so is not what is `wanted`."""
    for pattern, kind, own_remedy in _KINDS:
        if re.match(pattern, head, re.DOTALL):
            raise InputError(f"{name!r} is {kind}, not {wanted}. {own_remedy or remedy}")
