presentation_sources += files(
  'formula-panel.c',
  'picture-file.c',
  'pseudocode-panel.c',
  'slide.c',
)
