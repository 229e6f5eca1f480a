"""The line language: text in, parsed lines out, and back again."""
