"""The one exception that bad input raises."""


class InputError(ValueError):
    """Input that can't be used. The message says why, in words a learner can act on."""
