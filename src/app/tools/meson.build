app_sources += files(
  'model-panel.c',
  'parameter-row.c',
  'rate-slider.c',
  'setup-panel.c',
  'side-bar.c',
  'try-panel.c',
  'what-if-panel.c',
)
