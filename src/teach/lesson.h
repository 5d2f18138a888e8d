/* A guided lesson: short pages, each of which stands at one step of one run. docs/teaching.md gives the file format.
 * Shared (shared.h) and immutable; every function here is safe on any thread. */
#pragma once

#include "experiment/focus.h"
#include "experiment/move.h"
#include "teach/element.h"

#define LESSON_SUFFIX ".lesson"

typedef enum
{
  PARAGRAPH_TEXT,
  PARAGRAPH_MATH,
  PARAGRAPH_QUESTION, /* for the class; the next page answers it */
  PARAGRAPH_TASK,     /* something to try off the path */
} ParagraphKind;

typedef struct
{
  ParagraphKind kind;
  const char *text; /* plain, and translated if the lesson is built in */
} Paragraph;

/* A move of a page, with the element that asks for it. */
typedef struct
{
  Move *move;
  const Element *element;
} PageMove;

typedef struct
{
  const char *title;
  GArray *paragraphs; /* Paragraph */
  gboolean asks;      /* one of them is a question */
  GArray *moves;      /* PageMove */
  Focus focus;
  const Element *element;
  const Element *run; /* the <run> in force */
  size_t run_page;    /* the page that has it; the moves of all pages since then add up */
} Page;

typedef struct
{
  char *name;   /* a built-in lesson's name, or the file's base name */
  char *folder; /* where its data files are; NULL for a built-in lesson */
  size_t version;
  const char *title, *summary;
  size_t n_pages;
  Page *pages;
  Element *root;
} Lesson;

/* The built-in lessons' names, in the order of the course. */
GStrv lesson_list_builtin (void);

/* Reads a path, or "builtin:NAME". A fault is refused with its line and cause. */
Lesson *lesson_load (const char *source, GError **error);

/* @folder is NULL for a built-in lesson, whose text is then translated. */
Lesson *lesson_parse (GBytes *bytes, const char *name, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Lesson, shared_unref)
