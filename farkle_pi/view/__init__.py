"""What there is to show, as plain data: screens, banners, hints and announcements."""
