"""What can happen at the table, and what can be asked for."""
