"""Ray-traced scenes of dice, seen from any height."""
