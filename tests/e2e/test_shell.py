#!/usr/bin/env python3
"""Runs shell.c on a private desktop.

Usage: test_shell.py PATH/TO/monstersheet PATH/TO/shell
"""

import subprocess
import sys

from desktop import Desktop

with Desktop() as desktop:
    sys.exit(subprocess.run(sys.argv[2], env=desktop.env, check=False).returncode)
