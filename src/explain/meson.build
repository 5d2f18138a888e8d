presentation_sources += files(
  'advice.c',
  'arithmetic.c',
  'baseline.c',
  'calculator.c',
  'explanation.c',
  'formula.c',
  'question.c',
  'run-summary.c',
  'study-words.c',
  'symbols.c',
  'trace.c',
)
