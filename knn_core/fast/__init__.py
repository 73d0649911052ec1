"""The same neighbours as knn.py finds, sooner. `Index` chooses among these."""
