"""The script that PyInstaller freezes."""

import sys

from gui.main import main

sys.exit(main())
