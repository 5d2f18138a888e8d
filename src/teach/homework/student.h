/* Who a typed name or number is. Saved assignments and hand-ins rely on these rules, so they never change. */
#pragma once

#include <glib.h>

#define MAX_STUDENT_NAME 200 /* characters */
#define MAX_STUDENTS 500

/* The same for names that differ only in spacing, case, Unicode form, the kind of dash or apostrophe, or a number's
 * leading zeros. Empty if @name has nothing to see. */
char *student_key (const char *name);

/* Refuses a name that is empty, too long, or not one line of UTF-8. */
gboolean student_check (const char *name, GError **error);

/* A name on each line, or in the cells of each line as a spreadsheet copies them. Refuses one that is there twice. */
GStrv students_parse (const char *text, GError **error);
gboolean students_check (const char *const *names, GError **error);

/* @name as a part of a file's name on any system. */
char *student_file_name (const char *name);
