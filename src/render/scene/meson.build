presentation_sources += files(
  'colour-scale.c',
  'handle.c',
  'item-draw.c',
  'label-text.c',
  'scene-backdrop.c',
  'scene-builder.c',
  'scene-draw.c',
  'scene-hit.c',
  'scene.c',
  'theme.c',
  'view.c',
  'wire-pixels.c',
)
