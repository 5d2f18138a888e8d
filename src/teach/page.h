/* One page of a lesson or lecture. It owns its members, but for the Elements, which are its Lesson's. */
#pragma once

#include "experiment/move.h"
#include "teach/element.h"
#include "teach/illustration.h"
#include "teach/moment.h"

typedef enum
{
  PARAGRAPH_TEXT,
  PARAGRAPH_MATH,
  PARAGRAPH_QUESTION, /* for the class; the next stop answers it */
  PARAGRAPH_TASK,     /* something to try off the path */
  N_PARAGRAPH_KINDS,
} ParagraphKind;

typedef struct
{
  ParagraphKind kind;
  char *text; /* plain, and translated if the lesson is built in */
} Paragraph;

typedef enum
{
  CHECK_ANSWER, /* a number that the student types */
  CHECK_GOAL,   /* a claim that the student makes true */
  N_CHECK_KINDS,
} CheckKind;

typedef struct
{
  CheckKind kind;
  Settings *attributes;
  char *text; /* of a goal, as a paragraph's; else empty */
} PageCheck;

/* A move of a page, with the element that asks for it, if it was read from a file. */
typedef struct
{
  Move *move;
  const Element *element;
} PageMove;

typedef struct
{
  char *title;           /* may be empty */
  GArray *paragraphs;    /* Paragraph */
  gboolean asks;         /* one of them is a question */
  GArray *checks;        /* PageCheck */
  Illustration *picture; /* may be NULL */
  gboolean is_text_alone;

  Moment *moment; /* the run that begins on this page, unless a <run> does or none */
  GArray *moves;  /* PageMove: to where the page stands */
  GArray *steps;  /* PageMove: from there on, one for each click */
  Focus focus;
  size_t run_page; /* where the run in force begins; the moves and steps of all pages since then add up */

  const Element *element; /* NULL for a page that was composed */
  const Element *run;     /* the <run> in force; NULL if there is none, or a moment is */
} Page;

/* An empty page of text alone. */
void page_init (Page *self);
void page_clear (Page *self);

/* Its texts, checks, picture, moment and steps, without what ties it to a file or to other pages. */
void page_init_copy (Page *self, const Page *other);

void page_set_title (Page *self, const char *title);
void page_set_picture (Page *self, Illustration *picture);
void page_add_paragraph (Page *self, ParagraphKind kind, const char *text);
void page_remove_paragraphs (Page *self);
void page_add_check (Page *self, CheckKind kind, const Settings *attributes, const char *text);

/* Shows @moment, or with NULL text alone. */
void page_set_moment (Page *self, Moment *moment);

/* It copies @move. */
void page_add_step (Page *self, const Move *move);

/* Makes the page's moment run on to @later, a later step of the same run. A click is then a step of size @grain, or a
 * larger one if that would take too many. */
gboolean page_run_on (Page *self, const Snapshot *later, Grain grain, Progress *progress, GError **error);

/* The name of its element: "p", "math", "ask" or "task". */
const char *paragraph_kind_name (ParagraphKind kind);

/* Likewise: "answer" or "goal". */
const char *check_kind_name (CheckKind kind);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Page, page_clear)
