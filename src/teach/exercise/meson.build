presentation_sources += files(
  'exercise-rows.c',
  'exercise.c',
  'paper.c',
  'posing.c',
  'problem.c',
  'recipe.c',
  'verdict.c',
  'worksheet.c',
)
