app_sources += files(
  'compare-view.c',
  'frame.c',
  'panel-card.c',
  'panel-menu.c',
  'panels.c',
  'run-actions.c',
  'scene-pointer.c',
  'scene-view.c',
  'stage.c',
  'trace-view.c',
  'view-actions.c',
)
