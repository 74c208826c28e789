import multiprocessing
import os
import threading


def exit_with_parent() -> None:
    """In a child process: do not outlive a parent that was killed."""
    parent = multiprocessing.parent_process()
    assert parent

    def wait() -> None:
        parent.join()
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
