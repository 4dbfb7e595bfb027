core_sources += files(
)
subdir('import')
