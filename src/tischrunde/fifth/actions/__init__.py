"""What a creature can do on its turn. Each module lists its offers in `templates`."""
