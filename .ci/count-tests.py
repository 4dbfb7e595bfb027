"""Counts the test cases in Meson's testlog.json, where a program that speaks TAP holds many."""
import json
import re
import sys

passed = failed = 0
with open(sys.argv[1], encoding="utf-8") as log:
    for program in map(json.loads, log):
        cases = len(re.findall(r"^ok (?!.*# SKIP)", program["stdout"], re.MULTILINE))
        if program["result"] == "OK":
            passed += max(cases, 1)
        elif program["result"] != "SKIP":
            passed += cases
            failed += 1
print(f"{passed} passed, {failed} failed")
