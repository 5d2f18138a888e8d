render_sources = files(
  'axes.c',
  'error-plot.c',
  'formula-panel.c',
  'hamming-painter.c',
  'hopfield-painter.c',
  'item-draw.c',
  'label-text.c',
  'legend.c',
  'memory-parts.c',
  'painter-list.c',
  'picture-file.c',
  'plot-list.c',
  'pseudocode-panel.c',
  'scene-builder.c',
  'scene-draw.c',
  'scene-hit.c',
  'scene.c',
  'slide.c',
  'succession-matrix.c',
  'theme.c',
  'tracing-marks.c',
  'tracing-painter.c',
  'view.c',
)

render_needs = [explain_dep, pangocairo]
render_dep = declare_dependency(
  link_with: static_library('render', render_sources, dependencies: render_needs),
  include_directories: '.',
  dependencies: render_needs,
)
