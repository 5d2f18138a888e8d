app_sources += files('practice-board.c', 'practice-list.c', 'practice-view.c')
