#include "teach/homework/class-marks.h"

#include "teach/homework/hand-in.h"

#include <math.h>

#define SLIPS_IN_SUMMARY 5

SheetWriter *
class_marks_open_sheet (const char *path, GError **error)
{
  if (g_str_has_suffix (path, HAND_IN_SUFFIX) || path_is_assignment (path))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Save the marks under a name that ends in .csv or .xlsx.")), NULL;
  return sheet_writer_new (path, _ ("Marks"), error);
}

static void
write_row (const ClassMarks *self, const MarkedRow *row, SheetWriter *sheet)
{
  sheet_writer_text (sheet, row->student);
  sheet_writer_text (sheet, row->file);
  sheet_writer_number (sheet, row->student != NULL ? row->points : NAN);
  sheet_writer_number (sheet, row->student != NULL ? row->out_of : NAN);
  sheet_writer_text (sheet, row->note->str);
  for (guint i = 0; i < self->questions->len; i++)
    sheet_writer_number (sheet, marked_row_get_points (row, self->questions->pdata[i]));
  sheet_writer_end_row (sheet);
}

static void
write_slips (const ClassMarks *self, SheetWriter *sheet)
{
  sheet_writer_heading (sheet, "students");
  sheet_writer_heading (sheet, "slip");
  sheet_writer_end_row (sheet);
  for (guint i = 0; i < self->slips->len; i++)
    {
      const SlipCount *count = &g_array_index (self->slips, SlipCount, i);

      sheet_writer_number (sheet, (double) count->n_students);
      sheet_writer_text (sheet, _ (count->slip->name));
      sheet_writer_end_row (sheet);
    }
}

gboolean
class_marks_write (const ClassMarks *self, SheetWriter *sheet, GError **error)
{
  static const char *const headings[] = { "student", "file", "points", "out_of", "note" };

  for (size_t i = 0; i < G_N_ELEMENTS (headings); i++)
    sheet_writer_heading (sheet, headings[i]);
  for (guint i = 0; i < self->questions->len; i++)
    sheet_writer_heading (sheet, self->questions->pdata[i]);
  sheet_writer_end_row (sheet);
  for (guint i = 0; i < self->rows->len; i++)
    write_row (self, self->rows->pdata[i], sheet);
  if (sheet_writer_next_sheet (sheet, _ ("Slips")))
    write_slips (self, sheet);
  return sheet_writer_finish (sheet, error);
}

char *
class_marks_summarise (const ClassMarks *self)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Students marked: %zu. Files that could not be marked: %zu."), self->n_students,
                   self->n_unmarked);
  if (self->slips->len > 0)
    g_string_append_printf (text, "\n%s", _ ("The commonest slips, by how many students made them:"));
  for (guint i = 0; i < MIN (self->slips->len, SLIPS_IN_SUMMARY); i++)
    {
      const SlipCount *count = &g_array_index (self->slips, SlipCount, i);

      g_string_append_printf (text, "\n%zu × %s", count->n_students, _ (count->slip->name));
    }
  return g_string_free (text, FALSE);
}

gboolean
class_marks_save_feedback (const ClassMarks *self, const char *folder, GError **error)
{
  g_autofree char *shown = g_filename_display_name (folder);

  if (g_mkdir_with_parents (folder, 0777) != 0)
    return fail (error, CHALKNET_ERROR_FILE, _ ("%s cannot be written: %s."), shown, g_strerror (errno));
  for (guint i = 0; i < self->rows->len; i++)
    {
      const MarkedRow *row = self->rows->pdata[i];
      g_autofree char *name =
          row->counts ? assignment_name_file (self->assignment, row->student, FEEDBACK_SUFFIX) : NULL;
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (row->counts && !file_replace (path, row->feedback->str, (gssize) row->feedback->len, error))
        return FALSE;
    }
  return TRUE;
}
