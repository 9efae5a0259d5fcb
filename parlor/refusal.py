from parlor.text import t


class Refusal(Exception):
    """Something that cannot be done, with the cause in words that staff understand."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return t(self.key, **self.values)
