"""The buttons, the panel, sound, the terminal, systemd and the hotspot."""
