ui_sources += files(
  'changes-window.c',
  'link-button.c',
)
ui_sources += gnome.compile_resources('export-resources', 'export.gresource.xml', c_name: 'ms_export')
