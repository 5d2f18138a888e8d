teach_sources = files(
)

teach_needs = [render_dep]
teach_dep = declare_dependency(
  link_with: static_library('teach', teach_sources, dependencies: teach_needs),
  include_directories: '.',
  dependencies: teach_needs,
)
