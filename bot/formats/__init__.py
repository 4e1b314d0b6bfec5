"""Readers and writers of what people paste, upload and download."""
