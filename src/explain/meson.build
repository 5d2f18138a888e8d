explain_sources = files(
  'explainer-list.c',
  'symbols.c',
)

explain_needs = [experiment_dep]
explain_dep = declare_dependency(
  link_with: static_library('explain', explain_sources, dependencies: explain_needs),
  include_directories: '.',
  dependencies: explain_needs,
)
