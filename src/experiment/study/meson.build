engine_sources += files('study-plan.c', 'study-results.c', 'study.c')
