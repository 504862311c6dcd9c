"""Cameras, buttons, the panel and the buzzer. They are thin, and know no Farkle."""
