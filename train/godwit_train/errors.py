import signal
import sys
from collections.abc import Callable


class TrainError(Exception):
    """A fault that the user can mend, told in one sentence."""


def exit_code_of(work: Callable[[], None]) -> int:
    """Runs a command's resumable work, and tells of a fault or a stop without a traceback."""
    # Unwinding stops the environment's server too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        work()
    except TrainError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename}: {error.strerror}." if error.filename else error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes from the last checkpoint.", file=sys.stderr)
        return 130
    return 0
