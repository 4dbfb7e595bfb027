ui_sources += files(
  '../workspace.c',
  'layout-file.c',
)
