"""The 5e rules (SRD 5.1): creatures, attacks, conditions and spellcasting. Knows no flag."""
