"""Settings that change the time a search takes, and never what it finds."""

from dataclasses import dataclass
from numbers import Integral

from knn_core.checks import check_choice
from knn_core.common import InputError
from knn_core.fast.threads import CORES, numpy_threads

ALGORITHMS = ("auto", "brute", "kd_tree", "ball_tree")  # SciPy's KD tree serves for both trees


@dataclass(frozen=True)
class Options:
    """They have scikit-learn's names."""

    algorithm: str = "auto"
    leaf_size: int = 30
    n_jobs: int | None = None  # threads; -1 is every core, and -2 is all but one

    def __post_init__(self) -> None:
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        if not isinstance(self.leaf_size, Integral) or self.leaf_size < 1:
            raise InputError(f"leaf_size must be a whole number above 0, got {self.leaf_size!r}")
        if not isinstance(self.n_jobs, Integral | None) or self.n_jobs == 0:
            raise InputError(f"n_jobs must be None or a whole number but 0, got {self.n_jobs!r}")

    @property
    def wants_tree(self) -> bool:
        return self.algorithm.endswith("tree")

    @property
    def threads(self) -> int:
        if self.n_jobs is None:
            return numpy_threads()
        return min(self.n_jobs, CORES) if self.n_jobs > 0 else max(1, CORES + 1 + self.n_jobs)


AUTOMATIC = Options()
