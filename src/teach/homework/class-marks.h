/* A folder of hand-ins, marked. Shared (shared.h) and immutable; every function here is safe on any thread. */
#pragma once

#include "core/sheet-writer.h"
#include "teach/homework/assignment.h"

typedef struct
{
  char *id;
  double points;
  const Slip *slip; /* that explains a wrong answer; else NULL */
} QuestionMark;

typedef struct
{
  char *student; /* NULL if the file could not be marked */
  char *key;     /* student_key() */
  char *file;    /* within the folder; NULL for a student of the class list who handed nothing in */
  GString *note;
  double points, out_of;
  GArray *marks; /* QuestionMark, for each question of the student's variant */
  GString *feedback;
  gint64 saved;
  gboolean counts; /* it is the student's latest hand-in */
} MarkedRow;

typedef struct
{
  const Slip *slip;
  size_t n_students;
} SlipCount;

typedef struct
{
  Assignment *assignment;
  GPtrArray *rows;      /* MarkedRow: by student, and then the files that could not be marked */
  GPtrArray *questions; /* the ids of all variants' questions, in order */
  GArray *slips;        /* SlipCount, the commonest first */
  size_t n_students;    /* who handed in */
  size_t n_unmarked;
} ClassMarks;

/* No file in @folder, or in the folders within it, makes this fail. */
ClassMarks *class_marks_new (Assignment *assignment, const char *folder, Progress *progress, GError **error);

/* NaN if the row's variant has no such question. */
double marked_row_get_points (const MarkedRow *self, const char *question);

/* Refuses a @path that is named like a hand-in or an assignment, which it might replace. */
SheetWriter *class_marks_open_sheet (const char *path, GError **error);

/* Writes the table and finishes @sheet. A workbook gets the slips on a second sheet. */
gboolean class_marks_write (const ClassMarks *self, SheetWriter *sheet, GError **error);

/* Lines of plain text: how many were marked, and the commonest slips. */
char *class_marks_summarise (const ClassMarks *self);

/* A text file for each student in @folder, which is made if need be. */
gboolean class_marks_save_feedback (const ClassMarks *self, const char *folder, GError **error);

#define FEEDBACK_SUFFIX ".feedback.txt"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClassMarks, shared_unref)
