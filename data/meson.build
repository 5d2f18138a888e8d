
settings_schema = application_id + '.gschema.xml'
install_data(settings_schema, install_dir: data_dir / 'glib-2.0' / 'schemas')
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: settings_schema)
schema_dir = meson.current_build_dir()

subdir('desktop')

install_data('icons' / application_id + '.svg', install_dir: data_dir / 'icons/hicolor/scalable/apps')
install_data('icons' / application_id + '-symbolic.svg', install_dir: data_dir / 'icons/hicolor/symbolic/apps')

install_man('man/chalknet.1', 'man/chalknet-cli.1')
install_subdir(meson.project_source_root() / 'docs', install_dir: data_dir / 'doc/chalknet', strip_directory: true)

# The programs have the data sets and lessons compiled in; these copies are for users to adapt.
install_data('model.schema.json', install_dir: data_dir / 'chalknet')
install_subdir('datasets', install_dir: data_dir / 'chalknet', exclude_files: 'datasets.gresource.xml')
install_subdir(
  'lessons',
  install_dir: data_dir / 'chalknet',
  exclude_files: 'lessons.gresource.xml',
  exclude_directories: 'its',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
