"""Pictures to dice, and frames to stills. Nothing here knows Farkle."""
