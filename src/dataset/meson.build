dataset_sources = files(
  'samples.c',
)

dataset_needs = [core_dep, libcsv, libgsf]
dataset_dep = declare_dependency(
  link_with: static_library('dataset', dataset_sources, dependencies: dataset_needs),
  include_directories: '.',
  dependencies: dataset_needs,
)
