"""Ideas that build on the plain algorithm: other distances, fewer rows, a tree."""
