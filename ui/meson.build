ui_resources = gnome.compile_resources('ui-resources', 'chalknet.gresource.xml', c_name: 'ui', extra_args: '--manual-register')
