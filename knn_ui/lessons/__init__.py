"""The Learn page: the course, its parts, and what they draw with. knn_core computes each figure."""
