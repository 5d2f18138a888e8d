/* One exercise for a whole class. docs/homework.md gives the file format.
 *
 * The file holds what is given in every variant, and not a seed to make them from. So a student's variant does not
 * depend on how a later version invents exercises, or on which of them a machine's rounding would pass over.
 * Shared (shared.h) and immutable; every function here is safe on any thread. */
#pragma once

#include "model/json.h"
#include "teach/exercise/problem.h"
#include "teach/homework/student.h"

#define ASSIGNMENT_SUFFIX ".assignment"
#define USUAL_NUMBERS 40

typedef struct
{
  char *id, *title;
  const Algorithm *algorithm;
  GStrv students;   /* the class list, which may be empty */
  size_t n_numbers; /* the web page offers the numbers from 1 to this besides */

  char *name; /* of the file */
  GBytes *bytes;
  cJSON *json;
  GHashTable *places;  /* from a student's key to the place in the class list, counted from 1 */
  GPtrArray *variants; /* of items of `json` */
} Assignment;

typedef struct
{
  ExerciseOrder exercise; /* with 0 variants it gets the usual number */
  const char *title;      /* NULL or empty for the usual one */
  GStrv students;         /* may be NULL */
  size_t n_numbers;       /* without a class list, 0 means USUAL_NUMBERS */
} AssignmentOrder;

/* @remark is that of exercises_make(). */
Assignment *assignment_make (const AssignmentOrder *order, char **remark, Progress *progress, GError **error);
gboolean assignment_save (const Assignment *self, const char *path, GError **error);

gboolean path_is_assignment (const char *path);
Assignment *assignment_parse (GBytes *bytes, const char *name, GError **error);
Assignment *assignment_load (const char *path, GError **error);

/* @student's place in the class list, or −1. */
int assignment_find_student (const Assignment *self, const char *student);

/* FALSE if there is a class list, and @student is neither on it nor one of the numbers. */
gboolean assignment_expects (const Assignment *self, const char *student);

/* From 0. The class list has the first variants and numbers have the next, so that none of them shares one. Any other
 * name draws one by its SHA-256. */
size_t assignment_find_variant (const Assignment *self, const char *student);

/* Fails if @student is no name, or if the file is damaged at that variant. */
Problem *assignment_get_problem (const Assignment *self, const char *student, GError **error);

/* "Eva_Malá-1a2b3c.answers", for a @suffix of ".answers". */
char *assignment_name_file (const Assignment *self, const char *student, const char *suffix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Assignment, shared_unref)
