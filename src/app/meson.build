app_sources = []
subdir('data')
subdir('dialogs')
subdir('lesson')
subdir('run')
subdir('shell')
subdir('stage')
subdir('widgets')

app_args = ['-DSCHEMA_DIR="@0@"'.format(data_dir / 'glib-2.0' / 'schemas')]
app_needs = [presentation_dep, adwaita]
app_dep = declare_dependency(
  link_with: static_library('app', app_sources, ui_resources, c_args: app_args, dependencies: app_needs),
  dependencies: app_needs,
)

chalknet = executable('chalknet', 'main.c', dependencies: app_dep, install: true)
