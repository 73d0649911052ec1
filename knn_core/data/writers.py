"""A class's digits come as a zip from each writer. A digit's name begins with its zip's."""

import numpy as np

from knn_core import limits
from knn_core.common import Array, InputError
from knn_core.data.digit_set import Digits, Examples
from knn_core.data.files import File, unpacked
from knn_core.data.labelled import read_labelled
from knn_core.jobs import Progress, stage

END = ".zip/"


def read_writers(zips: list[File], progress: Progress) -> Digits:
    """Each writer's files may be laid out in their own way. Every faulty zip is named at once."""
    limits.check("the class", len(zips), limits.WRITERS, "zips")
    sets, faults, count = [], [], 0
    for number, archive in enumerate(zips):
        limits.check("the class", count, limits.MEMBERS, "files or more")
        try:
            if not (files := unpacked(archive, archive.parts[-1])):
                raise InputError(f"{archive.path}: holds no digits")
            count += len(files)
            own = stage(progress, number / len(zips), (number + 1) / len(zips))
            sets.append(read_labelled([files], own))
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError(" · ".join(faults))
    return sum(sets[1:], sets[0])


def writers_of(examples: Examples) -> Array:
    """For each example, the name of its zip without the ending; or "" if it came in none."""
    ends = [name.lower().find(END) for name in examples.names]
    return np.array([name[: max(0, end)] for name, end in zip(examples.names, ends, strict=True)])
