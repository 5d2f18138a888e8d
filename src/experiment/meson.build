experiment_sources = files(
)

experiment_needs = [model_dep]
experiment_dep = declare_dependency(
  link_with: static_library('experiment', experiment_sources, dependencies: experiment_needs),
  include_directories: '.',
  dependencies: experiment_needs,
)
