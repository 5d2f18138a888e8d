#include "teach/homework/class-marks.h"

#include "core/parallel.h"
#include "teach/homework/marking.h"

#include <glib/gstdio.h>

/* A course's web site gives each student a folder within the one that it packs. */
#define MAX_DEPTH 3
#define MAX_FILES 20000

typedef struct
{
  ClassMarks *marks;
  GPtrArray *paths; /* for each of the first rows */
  Progress *progress;
} Marker;

static void
class_marks_clear (ClassMarks *self)
{
  shared_unref (self->assignment);
  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->questions);
  g_array_unref (self->slips);
}

/* What a system hides, and what the teacher may keep beside the hand-ins. */
static gboolean
is_passed_over (const char *name)
{
  static const char *const endings[] = { ASSIGNMENT_SUFFIX, FEEDBACK_SUFFIX, ".csv",      ".xlsx",
                                         "-homework.html",  "__macosx",      "thumbs.db", "desktop.ini" };
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (size_t i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (lower, endings[i]))
      return TRUE;
  return name[0] == '.';
}

static gboolean
list_files (Marker *self, const char *folder, const char *prefix, int depth, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GDir) entries = g_dir_open (folder, 0, &cause);

  if (entries == NULL)
    return fail (error, CHALKNET_ERROR_FILE, "%s", cause->message);
  for (const char *name; self->paths->len <= MAX_FILES && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL), *shown = g_filename_display_name (name);
      g_autofree char *inner = g_strconcat (prefix, shown, "/", NULL);

      if (is_passed_over (name)
          || (depth < MAX_DEPTH && g_file_test (path, G_FILE_TEST_IS_DIR)
              && list_files (self, path, inner, depth + 1, NULL)))
        continue;
      g_ptr_array_add (self->marks->rows, marked_row_new (g_strconcat (prefix, shown, NULL)));
      g_ptr_array_add (self->paths, g_steal_pointer (&path));
    }
  return self->paths->len <= MAX_FILES
         || fail (error, CHALKNET_ERROR_DATA,
                  _ ("This folder has more than %d files. Choose the one with the hand-ins."), MAX_FILES);
}

static void
mark_file (size_t index, size_t worker, gpointer data)
{
  const Marker *self = data;
  const char *path = self->paths->pdata[index];
  MarkedRow *row = self->marks->rows->pdata[index];
  g_autoptr (GError) error = NULL;
  g_autoptr (HandIn) hand_in = NULL;
  GStatBuf status;

  if (!progress_report (self->progress, (double) index / self->paths->len, NULL))
    return;
  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    marked_row_add_note (row, _ ("%s is a folder or a device, not a file."), row->file);
  else if ((hand_in = hand_in_load (path, &error)) == NULL)
    marked_row_add_note (row, "%s", error->message);
  else
    {
      hand_in->saved = hand_in->saved ?: status.st_mtime;
      marked_row_mark (row, self->marks->assignment, hand_in);
    }
}

static void
add_absentees (ClassMarks *self)
{
  const Assignment *assignment = self->assignment;
  g_autoptr (GHashTable) present = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->rows->len; i++)
    g_hash_table_add (present, ((MarkedRow *) self->rows->pdata[i])->key ?: "");
  for (char **student = assignment->students; *student != NULL; student++)
    {
      g_autofree char *key = student_key (*student);

      if (g_hash_table_contains (present, key))
        continue;

      g_autoptr (HandIn) nothing = hand_in_new (assignment->id, *student);
      MarkedRow *row = marked_row_new (NULL);

      marked_row_mark (row, assignment, nothing);
      marked_row_add_note (row, _ ("Nothing was handed in."));
      g_string_truncate (row->feedback, 0);
      g_ptr_array_add (self->rows, row);
    }
}

/* As a file manager sorts, so that 2 comes before 10. */
static int
compare_keys (const char *a, const char *b)
{
  g_autofree char *one = g_utf8_collate_key_for_filename (a, -1), *other = g_utf8_collate_key_for_filename (b, -1);

  return strcmp (one, other) ?: strcmp (a, b);
}

static int
compare_rows (gconstpointer one, gconstpointer other, gpointer assignment)
{
  const MarkedRow *a = *(MarkedRow *const *) one, *b = *(MarkedRow *const *) other;

  if (a->key == NULL || b->key == NULL)
    return (a->key == NULL) - (b->key == NULL) ?: g_strcmp0 (a->file, b->file);

  guint place = assignment_find_student (assignment, a->key),
        other_place = assignment_find_student (assignment, b->key);
  if (place != other_place)
    return place < other_place ? -1 : 1;
  return compare_keys (a->key, b->key) ?: (a->saved > b->saved) - (a->saved < b->saved) ?: g_strcmp0 (a->file, b->file);
}

static gboolean
is_same_student (const ClassMarks *self, guint one, guint other)
{
  return other < self->rows->len
         && g_strcmp0 (((MarkedRow *) self->rows->pdata[one])->key, ((MarkedRow *) self->rows->pdata[other])->key) == 0;
}

static void
note_repeats (ClassMarks *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      MarkedRow *row = self->rows->pdata[i];

      if (row->student == NULL)
        self->n_unmarked++;
      else if (is_same_student (self, i, i + 1))
        marked_row_add_note (row, _ ("Repeated: this student has a later hand-in."));
      else if (row->file != NULL)
        {
          row->counts = TRUE;
          self->n_students++;
          if (i > 0 && is_same_student (self, i, i - 1))
            marked_row_add_note (row, _ ("Repeated: this is the student’s latest hand-in."));
        }
    }
}

/* Variants need not have the same questions. A new one goes after the one that it follows in its variant. */
static void
gather_questions (ClassMarks *self, const MarkedRow *row)
{
  for (guint i = 0, place = 0; i < row->marks->len; i++, place++)
    {
      char *id = g_array_index (row->marks, QuestionMark, i).id;

      if (!g_ptr_array_find_with_equal_func (self->questions, id, g_str_equal, NULL))
        g_ptr_array_insert (self->questions, (int) place, id);
      g_ptr_array_find_with_equal_func (self->questions, id, g_str_equal, &place);
    }
}

static void
count_slips (ClassMarks *self, const MarkedRow *row)
{
  g_autoptr (GHashTable) made = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < row->marks->len && row->counts; i++)
    {
      const Slip *slip = g_array_index (row->marks, QuestionMark, i).slip;
      guint place = 0;

      if (slip == NULL || !g_hash_table_add (made, (gpointer) slip))
        continue;
      while (place < self->slips->len && g_array_index (self->slips, SlipCount, place).slip != slip)
        place++;
      if (place == self->slips->len)
        g_array_append_vals (self->slips, &(SlipCount){ slip }, 1);
      g_array_index (self->slips, SlipCount, place).n_students++;
    }
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  return (int) ((const SlipCount *) b)->n_students - (int) ((const SlipCount *) a)->n_students;
}

ClassMarks *
class_marks_new (Assignment *assignment, const char *folder, Progress *progress, GError **error)
{
  g_autoptr (ClassMarks) self = shared_new (ClassMarks, class_marks_clear);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  Marker marker = { self, paths, progress };

  *self = (ClassMarks){ shared_ref (assignment), g_ptr_array_new_with_free_func ((GDestroyNotify) marked_row_free),
                        g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (SlipCount)) };
  if (!list_files (&marker, folder, "", 0, error))
    return NULL;
  parallel_for (paths->len, parallel_budget (), mark_file, &marker);
  if (!progress_report (progress, 1, error))
    return NULL;
  add_absentees (self);
  g_ptr_array_sort_with_data (self->rows, compare_rows, assignment);
  note_repeats (self);
  for (guint i = 0; i < self->rows->len; i++)
    {
      gather_questions (self, self->rows->pdata[i]);
      count_slips (self, self->rows->pdata[i]);
    }
  g_array_sort (self->slips, compare_counts);
  return g_steal_pointer (&self);
}
