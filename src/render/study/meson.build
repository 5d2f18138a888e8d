presentation_sources += files('study-curves.c', 'study-export.c', 'study-grid.c', 'study-report.c', 'study-runs.c')
