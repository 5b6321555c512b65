"""The name of the PMI, which says whether it is smoothed."""


def pmi_name(text: str, smoothing: float) -> str:
    """Plain `text` with "PMI" marked as the smoothed PMI, unless smoothing is 1."""
    return text if smoothing == 1 else text.replace("PMI", "PMIα")


def pmi_symbol(smoothing: float) -> str:
    return r"\mathrm{PMI}" if smoothing == 1 else rf"\mathrm{{PMI}}_{{{smoothing:g}}}"
