"""What classes and races give."""
