ui_sources += files(
  'formula-bar.c',
  'sheet-pane.c',
  'status-line.c',
)
ui_sources += gnome.compile_resources('sheet-resources', 'sheet.gresource.xml', c_name: 'ms_sheet')
