engine_sources += files(
  'bulk.c',
  'csv-text.c',
  'errors.c',
  'files.c',
  'language.c',
  'number-text.c',
  'parallel.c',
  'parameter.c',
  'random.c',
  'remedy.c',
  'settings.c',
  'shared.c',
)
