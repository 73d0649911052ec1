"""Lay out the Draw page's map: python -m scripts.lay_out_map

t-SNE (van der Maaten and Hinton, 2008) flattens the shipped digits' learned coordinates to two,
keeping near digits near. Run it after scripts.learn_distance.
"""

import numpy as np
from sklearn.manifold import TSNE

from knn_core.data.builtin import shipped_digits
from knn_core.digits import layout, learned


def main() -> None:
    coordinates = learned.stored_coordinates(shipped_digits())
    places = TSNE(perplexity=40, random_state=0).fit_transform(coordinates)
    places = (places - places.min(axis=0)) / np.ptp(places, axis=0)
    np.savez_compressed(layout.FILE, places=np.round(places * layout.FULL).astype(np.uint16))


if __name__ == "__main__":
    main()
