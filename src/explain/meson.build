presentation_sources += files(
  'arithmetic.c',
  'calculator.c',
  'explainer-list.c',
  'explanation.c',
  'formula.c',
  'symbols.c',
  'trace.c',
)
