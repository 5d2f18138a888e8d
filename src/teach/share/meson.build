presentation_sources += files(
  'lesson-pdf.c',
  'publish-steps.c',
  'publish.c',
  'stop-table.c',
  'web-page.c',
  'web-stage.c',
  'web-text.c',
)

web_dir = meson.project_source_root() / 'data' / 'web'
presentation_sources += gnome.compile_resources(
  'web-resources',
  web_dir / 'web.gresource.xml',
  source_dir: web_dir,
  c_name: 'web',
)
