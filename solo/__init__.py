"""A story generator for tabletop role-playing. The command line and its JSON are the interface; all else is private."""

__all__: list[str] = []
