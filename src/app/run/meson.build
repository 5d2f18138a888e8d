app_sources += files(
  'run-summary.c',
  'session-chooser.c',
  'session-jobs.c',
  'session-loads.c',
  'session-prompts.c',
  'session-unsaved.c',
  'session.c',
)
