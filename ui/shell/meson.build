ui_sources += files(
  'application.c',
  'dialogs.c',
  'examples.c',
  'menus.c',
  'settings.c',
  'shortcuts.c',
  'styles.c',
  'theme.c',
  'welcome.c',
  'window-export.c',
  'window-open.c',
  'window-orphans.c',
  'window-save.c',
  'window.c',
  'wrapping.c',
)
ui_sources += gnome.compile_resources('shell-resources', 'shell.gresource.xml', c_name: 'ms_shell')
