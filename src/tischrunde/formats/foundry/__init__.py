"""Actors of Foundry’s dnd5e system, versions 1 to 5, which are told apart by shape."""
