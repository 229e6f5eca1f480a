"""Pure folds over a fight, and their renderers. None of them names a rule system."""
