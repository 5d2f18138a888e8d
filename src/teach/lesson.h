/* A guided lesson or a teacher's lecture: short pages, each of which stands at one step of one run, or is text alone.
 * docs/teaching.md gives the file format. Shared (shared.h) and immutable; every function here is safe on any thread.
 */
#pragma once

#include "teach/page.h"

#define LESSON_SUFFIX ".lesson"
#define MAX_LESSON_BYTES (256 << 20)

typedef struct
{
  char *name;   /* a built-in lesson's name, or the file's base name */
  char *folder; /* where its data files are; NULL for a built-in lesson and one that was composed */
  size_t version;
  char *title, *summary;
  size_t n_pages;
  Page *pages;
  Element *root; /* NULL if it was composed */
} Lesson;

/* One without pages. */
Lesson *lesson_new (const char *title);

/* The built-in lessons' names, in the order of the course. */
GStrv lesson_list_builtin (void);

/* Reads a path, or "builtin:NAME". A fault is refused with its line and cause. */
Lesson *lesson_load (const char *source, GError **error);

/* @folder is NULL for a built-in lesson, whose text is then translated. */
Lesson *lesson_parse (GBytes *bytes, const char *name, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Lesson, shared_unref)
