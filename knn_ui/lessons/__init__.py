"""The Learn page's lessons, a module each. Every picture is computed by knn_core."""

from knn_ui.lessons import bad_data, choosing_k, cost, distance, regression, the_vote

LESSONS = {
    "The vote": the_vote.PARTS,
    "Choosing k": choosing_k.PARTS,
    "Distance": distance.PARTS,
    "Bad data": bad_data.PARTS,
    "Regression": regression.PARTS,
    "Cost": cost.PARTS,
}
