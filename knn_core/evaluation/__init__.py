"""Scoring a data set at every k, and what the scores mean."""
