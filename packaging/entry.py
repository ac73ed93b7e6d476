"""The script that PyInstaller freezes."""

import sys

from gui.app.main import main

sys.exit(main())
