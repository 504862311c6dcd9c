"""Makes the pictures and tables in the manual, and the fixtures, from the real code."""
