app_sources += files(
  'parameter-row.c',
  'rate-slider.c',
  'text-table.c',
  'widget-scale.c',
  'widgets.c',
)
