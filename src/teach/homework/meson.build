presentation_sources += files(
  'assignment.c',
  'class-marks-output.c',
  'class-marks.c',
  'hand-in.c',
  'homework-page.c',
  'key.c',
  'marking.c',
  'student.c',
  'variant.c',
)
