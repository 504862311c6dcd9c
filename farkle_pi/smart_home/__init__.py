"""Tells lights and other programs about the game: MQTT, Home Assistant and WLED."""
