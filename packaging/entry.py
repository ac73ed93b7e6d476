"""The script that PyInstaller freezes."""

import multiprocessing
import sys

from gui.app.main import main

try:
    # A worker process of the forecast runs this same executable, and never comes back from this call.
    multiprocessing.freeze_support()
except Exception:
    # A worker fails if Kyusho is killed while it starts. On Windows, PyInstaller would show the exception in a message
    # box, and the worker would stay until that was closed. If Kyusho still runs, it plays the worker's fights itself.
    sys.exit(1)
sys.exit(main())
