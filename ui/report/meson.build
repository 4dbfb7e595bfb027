ui_sources += files(
  'chart-picture.c',
  'chart.c',
  'drawing.c',
)
