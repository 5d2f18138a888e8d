render_sources = files(
)

render_needs = [explain_dep, pangocairo]
render_dep = declare_dependency(
  link_with: static_library('render', render_sources, dependencies: render_needs),
  include_directories: '.',
  dependencies: render_needs,
)
