translations = i18n.gettext('chalknet', preset: 'glib')

# Lets the uninstalled programs find their translations.
meson.add_devenv({'CHALKNET_LOCALE_DIR': meson.current_build_dir()})
