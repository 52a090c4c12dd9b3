"""Routes, sockets, seats and pages. No rule lives here."""
