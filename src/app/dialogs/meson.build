app_sources += files(
  'exercise-files.c',
  'export-dialog.c',
  'first-weights-dialog.c',
  'forecast-view.c',
  'model-dialog.c',
  'model-report.c',
  'picture-dialog.c',
  'worksheet-dialog.c',
)
