#!/usr/bin/env python3
"""Prints the manual page of monstersheet-cli, made from its own help.

Usage: write-manual.py PATH/TO/monstersheet-cli
"""

import os
import re
import subprocess
import sys


def help_text(*command):
    return subprocess.run([sys.argv[1], *command, "--help"], check=True, capture_output=True,
                          encoding="utf-8", env=os.environ | {"LC_ALL": "C"}).stdout.strip()


def verbatim(text):
    text = re.sub(r"Help Options:\n.*\n\n", "", text).replace("Application Options", "Options")
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    text = re.sub(r"[^\x00-\x7f]", lambda match: rf"\[u{ord(match[0]):04X}]", text)
    return ".nf\n" + re.sub(r"(?m)^\.", r"\&.", text) + "\n.fi"


overview = help_text()
print('.TH MONSTERSHEET-CLI 1 "" "Monstersheet" "User Commands"', ".SH NAME",
      r"monstersheet\-cli \- check, edit, export and simulate Monstersheet projects",
      ".SH DESCRIPTION", verbatim(overview), ".SH COMMANDS", sep="\n")
for name in re.findall(r"(?m)^  ([a-z]+) {2,}\S", overview):
    print(f".SS {name}", verbatim(help_text(name)), sep="\n")
print(".SH SEE ALSO", ".BR monstersheet (1)", sep="\n")
