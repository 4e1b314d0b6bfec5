"""The SQLite database: its engine, schema, backups and queries."""
