ui_sources += files(
  'chart-picture.c',
  'chart.c',
  'drawing.c',
  'heat-map.c',
  'histogram.c',
  'inquiry.c',
  'outcome-bar.c',
  'ranking.c',
  'report-view.c',
  'results-button.c',
  'sensitivity-window.c',
  'solve-window.c',
  'sweep-window.c',
  'tile.c',
)
ui_sources += gnome.compile_resources('report-resources', 'report.gresource.xml', c_name: 'ms_report')
