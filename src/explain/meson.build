presentation_sources += files(
  'arithmetic.c',
  'calculator.c',
  'explanation.c',
  'formula.c',
  'question.c',
  'symbols.c',
  'trace.c',
)
