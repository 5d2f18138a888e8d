app_sources += files(
  'data-setup.c',
  'ledger.c',
  'loads.c',
  'preferences.c',
  'prompts.c',
  'run.c',
  'shelf.c',
  'unsaved.c',
  'workspace.c',
)
