presentation_sources += files(
  'exercise-rows.c',
  'exercise.c',
  'paper.c',
  'posing.c',
  'practice-formula.c',
  'practice-network.c',
  'practice-picture.c',
  'practice.c',
  'problem.c',
  'recipe.c',
  'verdict.c',
  'worksheet.c',
)
