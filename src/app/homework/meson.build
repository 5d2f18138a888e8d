app_sources += files('assign-dialog.c', 'homework-actions.c', 'marks-dialog.c', 'student-dialog.c', 'student-work.c')
