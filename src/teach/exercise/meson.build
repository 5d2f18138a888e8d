presentation_sources += files(
  'exercise-rows.c',
  'exercise.c',
  'paper.c',
  'recipe.c',
  'worksheet.c',
)
