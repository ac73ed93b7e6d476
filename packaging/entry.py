"""The script that PyInstaller freezes."""

import multiprocessing
import sys

from gui.app.main import main

# A worker process of the forecast runs this same executable, and never comes back from this call.
multiprocessing.freeze_support()
sys.exit(main())
