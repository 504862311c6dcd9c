"""Every source of frames, and the thread that feeds them to the watcher."""
