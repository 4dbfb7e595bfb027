ui_sources += files(
  '../workspace.c',
  'cell-entry.c',
  'grid.c',
  'grid-geometry.c',
  'grid-keys.c',
  'grid-menu.c',
  'grid-paint.c',
  'grid-pointer.c',
  'grid-scrub.c',
  'grid-typing.c',
  'layout-file.c',
  'lettering.c',
  'offers.c',
  'paint-cell.c',
  'painter.c',
  'picker.c',
)
ui_sources += gnome.compile_resources('grid-resources', 'grid.gresource.xml', c_name: 'ms_grid')
