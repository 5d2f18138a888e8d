teach_sources = files(
  'element.c',
  'exercise-rows.c',
  'exercise.c',
  'gmdh-exercise.c',
  'lesson-claims.c',
  'lesson-grammar.c',
  'lesson-run.c',
  'lesson.c',
  'paper.c',
  'recipe.c',
  'worksheet.c',
)

lessons_dir = meson.project_source_root() / 'data' / 'lessons'
teach_sources += gnome.compile_resources(
  'lesson-resources',
  lessons_dir / 'lessons.gresource.xml',
  source_dir: lessons_dir,
  c_name: 'lessons',
)

teach_needs = [render_dep]
teach_dep = declare_dependency(
  link_with: static_library('teach', teach_sources, dependencies: teach_needs),
  include_directories: '.',
  dependencies: teach_needs,
)
