"""What is kept: settings, saved games, scripts, recordings and labels."""
