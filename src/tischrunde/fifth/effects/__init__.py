"""The one shape of features, conditions and zones, and how they begin and end."""
