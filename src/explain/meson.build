presentation_sources += files(
  'arithmetic.c',
  'calculator.c',
  'explanation.c',
  'formula.c',
  'symbols.c',
  'trace.c',
)
