engine_sources += files(
  'builtin.c',
  'column-evidence.c',
  'column-summary.c',
  'data-limits.c',
  'generators.c',
  'marks.c',
  'notes.c',
  'table-edit-shapes.c',
  'table-edit.c',
  'table.c',
)
