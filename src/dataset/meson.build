subdir('formats')
subdir('prepare')
subdir('sniff')
subdir('table')

engine_sources += gnome.compile_resources(
  'dataset-resources',
  meson.project_source_root() / 'data/datasets/datasets.gresource.xml',
  source_dir: meson.project_source_root() / 'data/datasets',
  c_name: 'dataset',
)
