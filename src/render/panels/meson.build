presentation_sources += files(
  'formula-panel.c',
  'painter-list.c',
  'picture-file.c',
  'pseudocode-panel.c',
  'slide.c',
)
