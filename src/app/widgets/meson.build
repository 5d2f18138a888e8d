app_sources += files(
  'text-table.c',
  'widget-scale.c',
  'widgets.c',
)
