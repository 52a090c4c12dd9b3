"""What potions and magic items do."""
