# The programs' icon, version and manifest.
icon_pictures = []
foreach size : ['16', '24', '32', '48', '64', '256']
  icon_pictures += custom_target(
    output: 'icon-@0@.png'.format(size),
    input: meson.project_source_root() / 'data/icons' / application_id + '.svg',
    command: ['rsvg-convert', '--width', size, '--height', size, '--output', '@OUTPUT@', '@INPUT@'],
  )
endforeach
icon = custom_target(output: 'chalknet.ico', input: icon_pictures, command: ['icotool', '--create', '--output', '@OUTPUT@', '@INPUT@'])

program_resources = import('windows').compile_resources(
  configure_file(
    input: 'chalknet.rc.in',
    output: 'chalknet.rc',
    configuration: {'VERSION': meson.project_version(), 'NUMBERS': meson.project_version().replace('.', ',')},
  ),
  depends: icon,
  depend_files: 'chalknet.manifest',
  include_directories: include_directories('.'),
)
