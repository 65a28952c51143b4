class TrainError(Exception):
    """A fault that the user can mend, told in one sentence."""
