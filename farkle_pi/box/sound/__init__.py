"""The buzzer's tunes and the voice."""
