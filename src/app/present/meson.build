app_sources += files(
  'chalk-layer.c',
  'clicker.c',
  'share-actions.c',
)
