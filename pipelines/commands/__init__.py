"""One module per command. Each is imported only when it is run, so that `--help` answers at once."""
