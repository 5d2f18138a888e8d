
settings_schema = application_id + '.gschema.xml'
install_data(settings_schema, install_dir: data_dir / 'glib-2.0' / 'schemas')
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: settings_schema)
schema_dir = meson.current_build_dir()
