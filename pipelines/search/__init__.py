"""The four searches, for the command line, SQL and the review page alike."""
