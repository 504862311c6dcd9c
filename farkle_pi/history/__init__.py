"""Looking back on saved games: score sheets, each player's record, and how fair the dice are."""
