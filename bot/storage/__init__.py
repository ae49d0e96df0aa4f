"""SQLite, the only state. All the SQL is here."""
