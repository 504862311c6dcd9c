"""The jobs that go on around the table, each on a thread of its own."""
