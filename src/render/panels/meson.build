presentation_sources += files(
  'arrangement.c',
  'formula-panel.c',
  'picture-file.c',
  'pseudocode-panel.c',
  'slide.c',
)
