app_sources = []
# Each folder includes only those before it.
subdir('run')
subdir('widgets')
subdir('stage')
subdir('data')
subdir('dialogs')
subdir('tools')
subdir('lesson')
subdir('practice')
subdir('present')
subdir('homework')
subdir('study')
subdir('shell')

app_args = ['-DSCHEMA_DIR="@0@"'.format(data_dir / 'glib-2.0' / 'schemas')]
app_needs = [presentation_dep, adwaita]
app_dep = declare_dependency(
  link_with: static_library('app', app_sources, ui_resources, c_args: app_args, dependencies: app_needs),
  dependencies: app_needs,
)

chalknet = executable('chalknet', 'main.c', program_resources, dependencies: app_dep, win_subsystem: 'windows', install: true)
