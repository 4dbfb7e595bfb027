ui_sources += files(
  'application.c',
  'dialogs.c',
  'examples.c',
  'settings.c',
  'shortcuts.c',
  'theme.c',
  'welcome.c',
  'window-export.c',
  'window-open.c',
  'window-orphans.c',
  'window-save.c',
  'window.c',
)
ui_sources += gnome.compile_resources('shell-resources', 'shell.gresource.xml', c_name: 'ms_shell')
