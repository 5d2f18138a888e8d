subdir('exercise')
subdir('share')
subdir('homework')

presentation_sources += files(
  'element.c',
  'illustration.c',
  'lecture-writer.c',
  'lecture.c',
  'lesson-claims.c',
  'lesson-grammar.c',
  'lesson-run.c',
  'lesson-walk.c',
  'lesson.c',
  'moment.c',
  'page-checks.c',
  'page.c',
)

lessons_dir = meson.project_source_root() / 'data' / 'lessons'
presentation_sources += gnome.compile_resources(
  'lesson-resources',
  lessons_dir / 'lessons.gresource.xml',
  source_dir: lessons_dir,
  c_name: 'lessons',
)
