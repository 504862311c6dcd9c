"""Every error that Farkle Pi raises on purpose. Each message names the cause."""


class FarkleError(Exception):
    """The base class of every error that Farkle Pi raises on purpose."""


class IllegalMoveError(FarkleError):
    """The rules do not allow that now."""


class StaleError(IllegalMoveError):
    """A command was made for an earlier step of the game, and would now mean something else."""


class InvalidInputError(FarkleError, ValueError):
    """A die, a name, a file or a line that makes no sense."""


class RulesError(InvalidInputError):
    """A rule set that cannot be found or read."""


class PictureError(InvalidInputError):
    """A picture or video that cannot be read whole."""


class StorageError(FarkleError):
    """Something could not be saved or loaded."""


class NoSuchGameError(StorageError):
    """No saved game has that number."""


class DamageError(StorageError):
    """What was saved no longer makes sense."""


class NewerFormatError(StorageError):
    """A later version saved it, so it is left alone."""


class DeviceError(FarkleError):
    """A camera, panel, button or buzzer is missing or has failed."""


class NotReadyError(DeviceError):
    """A device has nothing to give for now, as with a locked phone. It has waited a moment."""


class ReaderError(DeviceError):
    """The camera works, but the dice in its frames cannot be read, as with damaged weights."""
