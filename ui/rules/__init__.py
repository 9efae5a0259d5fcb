"""The house's rule sets: the editor, and the rule book that staff search."""
