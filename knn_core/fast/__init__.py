"""The same neighbours as knn.py finds, sooner. search.py picks among the paths."""
