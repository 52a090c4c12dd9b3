"""Weapons, armour and other things that are carried or found."""
