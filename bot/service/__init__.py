"""Load, decide, save. The only opener of transactions, and it knows nothing of Discord."""
