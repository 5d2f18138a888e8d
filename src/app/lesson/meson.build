app_sources += files('lesson-actions.c', 'lesson-panel.c')
