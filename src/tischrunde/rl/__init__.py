"""Matches as a PettingZoo environment. Importing `env` needs the extra `rl`."""
