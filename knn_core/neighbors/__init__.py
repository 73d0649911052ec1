"""The method itself, for any numeric features: search, select, vote."""
