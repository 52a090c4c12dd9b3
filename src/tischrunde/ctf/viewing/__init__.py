"""What each team, the spectators and the game master are shown."""
