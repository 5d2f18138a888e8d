app_sources += files(
  'composer.c',
  'lesson-actions.c',
  'lesson-checks.c',
  'lesson-panel.c',
  'lesson-player.c',
  'page-actions.c',
  'page-card.c',
  'page-editor.c',
  'page-picture.c',
  'page-strip.c',
)
