"""An evening's fights: the commands that change them, and their history."""

__all__: list[str] = []
