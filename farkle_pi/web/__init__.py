"""The page for phones and televisions."""
