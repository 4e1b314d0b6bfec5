"""Characters and fights as immutable values, with rights and undo. No I/O and no clock."""
