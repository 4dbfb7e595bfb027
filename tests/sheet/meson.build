core_tests += {
  'column-change': files('test-column-change.c'),
  'fallout': files('test-fallout.c'),
  'row-search': files('test-row-search.c'),
  'jump': files('test-jump.c'),
  'owned': files('test-owned.c'),
  'view': files('test-view.c'),
  'checklist': files('test-checklist.c'),
  'look': files('test-look.c'),
  'trend': files('test-trend.c'),
  'commands': files('test-commands.c'),
  'completion': files('test-completion.c'),
  'family': files('test-family.c'),
}
