"""What is kept in the data folder: settings, saved games, backups and saved rules."""
