install_subdir('examples', install_dir: get_option('datadir') / 'monstersheet')

if get_option('gui')
  schema = files(application_id + '.gschema.xml')
  schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)
  install_data(schema, install_dir: get_option('datadir') / 'glib-2.0/schemas')
endif
