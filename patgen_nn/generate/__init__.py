"""New words: inflected forms, compounds and splices."""
