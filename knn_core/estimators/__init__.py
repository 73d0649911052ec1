"""The classifier and the regressor, with scikit-learn's names and conventions."""
