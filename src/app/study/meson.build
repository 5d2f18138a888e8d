app_sources += files('study-form.c', 'study-panel.c', 'study-view.c', 'twin.c')
