ui_sources += files(
  'dialogs.c',
  'theme.c',
)
