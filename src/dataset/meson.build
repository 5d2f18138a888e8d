dataset_sources = files(
  'binding.c',
  'builtin.c',
  'cell.c',
  'column-builder.c',
  'column-choice.c',
  'column-names.c',
  'column-summary.c',
  'data-limits.c',
  'dataset.c',
  'date-text.c',
  'delimited.c',
  'generators.c',
  'labels.c',
  'layout.c',
  'line-reader.c',
  'matching.c',
  'notes.c',
  'pipeline-fit.c',
  'pipeline.c',
  'role-parameters.c',
  'roles.c',
  'row-source.c',
  'samples.c',
  'separator.c',
  'split.c',
  'table-builder.c',
  'table-read.c',
  'table.c',
  'time-order.c',
)

dataset_sources += gnome.compile_resources(
  'dataset-resources',
  meson.project_source_root() / 'data/datasets/datasets.gresource.xml',
  source_dir: meson.project_source_root() / 'data/datasets',
  c_name: 'dataset',
)

dataset_needs = [core_dep, libcsv, libgsf]
dataset_dep = declare_dependency(
  link_with: static_library('dataset', dataset_sources, dependencies: dataset_needs),
  include_directories: '.',
  dependencies: dataset_needs,
)
