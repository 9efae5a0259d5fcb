"""The rules of the game: a pure fold over what staff saw."""
