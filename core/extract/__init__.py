"""A page and a level of a recipe to rows of text. The preview and every run go through here."""
