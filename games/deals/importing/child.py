"""Reads an upload and stores its preview, in a process of its own.

In the server, that work would compete with moves for the interpreter, and Python would keep much
of its memory afterwards.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from typing import IO

import django

from games.deals.importing.files import Unreadable, texts_in

# A small host has the memory for one child at a time.
_turn = threading.Lock()


def submit(upload: IO[bytes], source: str, name: str, admin_id: int) -> int:
    """The ID of the new import, which waits to be accepted."""
    command = [sys.executable, "-P", "-m", __name__, json.dumps([source, name, admin_id])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with tempfile.TemporaryFile() as copy, _turn:
        shutil.copyfileobj(upload, copy)
        copy.seek(0)
        child = subprocess.run(command, stdin=copy, stdout=subprocess.PIPE, env=environment)
    if child.returncode:
        raise Unreadable("The server could not finish reading this. Try again, or split it.")
    answer: int | list[str] = json.loads(child.stdout)
    if isinstance(answer, list):
        raise Unreadable(*answer)
    return answer


def _submit_input(source: str, name: str, admin_id: int) -> int:
    # First, so that a workbook and Django are never in memory together.
    texts = texts_in(sys.stdin.buffer)
    django.setup()
    from games.deals.importing import jobs, orders, previews, reading

    reading.read_texts(texts, order := orders.Order())
    if name:
        order.name(name)
    return jobs.submit(previews.make_plan(order, jobs.CHANGES_KEPT), source, admin_id).pk


if __name__ == "__main__":
    try:
        print(_submit_input(*json.loads(sys.argv[1])))
    except Unreadable as error:
        print(json.dumps(error.faults))
