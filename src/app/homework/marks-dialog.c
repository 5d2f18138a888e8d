#include "app/homework/marks-dialog.h"

#include "app/run/prompts.h"
#include "app/widgets/text-table.h"
#include "app/widgets/widgets.h"
#include "teach/homework/class-marks.h"

/* Shared (shared.h), as it passes from job to dialog to job. */
typedef struct
{
  char *assignment, *folder;
  ClassMarks *marks;
} Marking;

struct _MarksDialog
{
  AdwWindow parent_instance;

  Run *run;
  Marking *marking;
  AdwWindowTitle *title;
  GtkLabel *summary, *feedback;
  TextTable *table;
};

G_DEFINE_FINAL_TYPE (MarksDialog, marks_dialog, ADW_TYPE_WINDOW)

static void
marking_clear (Marking *self)
{
  g_free (self->assignment);
  g_free (self->folder);
  shared_unref (self->marks);
}

static gboolean
write_table (Snapshot *snapshot, const char *path, gpointer data, Progress *progress, GError **error)
{
  const Marking *marking = data;
  g_autoptr (SheetWriter) sheet = class_marks_open_sheet (path, error);

  return sheet != NULL && class_marks_write (marking->marks, sheet, error);
}

static void
save_table (Run *run, const char *path, gpointer marking)
{
  run_write_file (run, path, write_table, shared_ref (marking), SHARED_UNREF);
}

static gboolean
write_feedback (Snapshot *snapshot, const char *folder, gpointer marking, Progress *progress, GError **error)
{
  return class_marks_save_feedback (((Marking *) marking)->marks, folder, error);
}

static void
save_feedback (Run *run, const char *folder, gpointer marking)
{
  run_write_file (run, folder, write_feedback, shared_ref (marking), SHARED_UNREF);
}

static void
choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const char *const suffixes[] = { "xlsx", "csv", NULL };
  MarksDialog *self = CHALKNET_MARKS_DIALOG (widget);
  gboolean is_table = g_str_equal (action, "marks.save");
  FileRequest table = { _ ("Save Marks"), "marks.xlsx", _ ("Workbooks and CSV"), suffixes };
  FileRequest feedback = { _ ("Choose a Folder for the Feedback"), .is_folder = TRUE };

  prompt_choose_file (self->run, is_table ? &table : &feedback, is_table ? save_table : save_feedback,
                      shared_ref (self->marking), SHARED_UNREF);
}

static void
show_feedback (MarksDialog *self)
{
  guint index = text_table_get_selected (self->table);

  if (index >= self->marking->marks->rows->len)
    return;

  const MarkedRow *row = self->marking->marks->rows->pdata[index];
  label_show_message (self->feedback, row->feedback->len > 0 ? row->feedback->str : row->note->str);
}

/* The dialog covers the place where the window tells how saving went. */
static void
show_outcome (MarksDialog *self, const char *text)
{
  if (text != NULL)
    label_show_message (self->feedback, text);
}

static void
show_failure (MarksDialog *self, const GError *error)
{
  show_outcome (self, error != NULL ? error->message : NULL);
}

/* One column for all the questions, as a column for each would make thousands of widgets. */
static char *
draw_answers (const MarkedRow *row)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < row->marks->len; i++)
    g_string_append (text, g_array_index (row->marks, QuestionMark, i).points > 0 ? "●" : "○");
  return g_string_free (text, FALSE);
}

static void
fill_table (MarksDialog *self, const ClassMarks *marks)
{
  const char *const headings[] = { _ ("Student"), C_ ("marks", "Points"), _ ("Questions"), _ ("Note"), NULL };
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (guint i = 0; i < marks->rows->len; i++)
    {
      const MarkedRow *row = marks->rows->pdata[i];
      g_autofree char *points = g_strdup_printf ("%.0f / %.0f", row->points, row->out_of),
                      *answers = draw_answers (row);
      char *cells[] = { row->student ?: row->file, row->student != NULL ? points : "", answers, row->note->str, NULL };

      g_ptr_array_add (lines, g_strdupv (cells));
    }
  text_table_set_name (self->table, _ ("Marks"));
  text_table_fill (self->table, headings, lines);
}

static void
show_marks (Run *run, gpointer data, const GError *error)
{
  Marking *marking = data;

  if (error != NULL)
    return;

  MarksDialog *self = g_object_new (CHALKNET_TYPE_MARKS_DIALOG, NULL);
  g_autofree char *summary = class_marks_summarise (marking->marks);
  g_autofree char *title = text_abridge (marking->marks->assignment->title, MAX_SHOWN_NAME);

  self->run = run;
  self->marking = shared_ref (marking);
  adw_window_title_set_subtitle (self->title, title);
  label_show_message (self->summary, summary);
  fill_table (self, marking->marks);
  show_feedback (self);
  follow (text_table_get_selection (self->table), "notify::selected", show_feedback, self);
  follow (workspace_of (run), "told", show_outcome, self);
  follow (workspace_of (run), "warned", show_outcome, self);
  follow (workspace_of (run), "failed", show_failure, self);
  prompt_present (run, GTK_WINDOW (self));
}

static gboolean
mark (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Marking *marking = data;
  g_autoptr (Assignment) assignment = assignment_load (marking->assignment, error);

  return assignment != NULL
         && (marking->marks = class_marks_new (assignment, marking->folder, progress, error)) != NULL;
}

void
marks_dialog_present (Run *run, const char *assignment, const char *folder)
{
  Marking *marking = shared_new (Marking, marking_clear);

  *marking = (Marking){ g_strdup (assignment), g_strdup (folder) };
  job_start (run, _ ("Marking…"), mark, show_marks, marking, SHARED_UNREF);
}

static void
take_folder (Run *run, const char *folder, gpointer assignment)
{
  marks_dialog_present (run, assignment, folder);
}

static void
take_assignment (Run *run, const char *path, gpointer unused)
{
  prompt_choose_file (run, &(FileRequest){ _ ("Choose the Folder of Hand-Ins"), .is_folder = TRUE }, take_folder,
                      g_strdup (path), g_free);
}

void
marks_dialog_ask (Run *run)
{
  static const char *const suffixes[] = { &ASSIGNMENT_SUFFIX[1], NULL };

  prompt_choose_file (run, &(FileRequest){ _ ("Choose the Assignment to Mark"), NULL, _ ("Assignments"), suffixes },
                      take_assignment, NULL, NULL);
}

static void
marks_dialog_finalize (GObject *object)
{
  shared_unref (CHALKNET_MARKS_DIALOG (object)->marking);
  G_OBJECT_CLASS (marks_dialog_parent_class)->finalize (object);
}

static void
marks_dialog_class_init (MarksDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = marks_dialog_finalize;
  g_type_ensure (CHALKNET_TYPE_TEXT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("marks-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, MarksDialog, title);
  gtk_widget_class_bind_template_child (widget_class, MarksDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, MarksDialog, feedback);
  gtk_widget_class_bind_template_child (widget_class, MarksDialog, table);
  gtk_widget_class_install_action (widget_class, "marks.save", NULL, choose_file);
  gtk_widget_class_install_action (widget_class, "marks.save-feedback", NULL, choose_file);
}

static void
marks_dialog_init (MarksDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
