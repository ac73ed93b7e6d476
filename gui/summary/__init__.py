"""The summary's pictures, pages and preview."""
