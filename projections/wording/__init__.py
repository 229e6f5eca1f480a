"""English for the views: phrases, pronouns and arithmetic, shared by every renderer."""
