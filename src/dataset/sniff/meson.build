engine_sources += files(
  'cell.c',
  'column-builder.c',
  'column-names.c',
  'date-text.c',
  'labels.c',
  'layout.c',
  'separator.c',
  'table-builder.c',
  'totals.c',
)
