"""What a `Method` is called, the same on every page and in the report."""

from knn_core.digits.presets import Method

PRESET_LABELS = {"best": "Shapes", "textbook": "Raw pixels"}
SCALE_LABELS = {"standard": "Standard scaling", "minmax": "Min–max scaling", "none": "No scaling"}
SAME_RANKING = "On binary pixels, Euclidean and Manhattan distance rank neighbours identically."


def describe(method: Method, plain_metric: str = "euclidean") -> str:
    """For people: what is compared, and whatever differs from the usual."""
    start = SCALE_LABELS[method.scale] if method.scale else PRESET_LABELS[method.preset]
    return ", ".join([start, *_differences(method, plain_metric)])


def short_name(method: Method) -> str:
    """For addresses and file names, with the documented name of the scaling or the preset."""
    return ", ".join([method.scale or method.preset, *_differences(method, "euclidean")])


def _differences(method: Method, plain_metric: str) -> list[str]:
    words = [
        method.metric != plain_metric and method.metric,
        method.weights != "uniform" and "weighted",
        method.class_weight,
    ]
    return [word for word in words if word]
