"""This package keeps sessions, drafts, the library and settings on disk, and recovers damaged files from backups."""
