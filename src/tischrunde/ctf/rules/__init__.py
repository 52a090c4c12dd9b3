"""What this game adds to the 5e rules."""
