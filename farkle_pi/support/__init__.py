"""What every package leans on: errors, logs, text files, declared keys and the supervisor."""
