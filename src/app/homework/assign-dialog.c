#include "app/homework/assign-dialog.h"

#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "teach/homework/homework-page.h"

struct _AssignDialog
{
  AdwWindow parent_instance;

  Run *run;
  AdwPreferencesGroup *group;
  GtkEditable *title;
  GtkSpinButton *numbers, *seed;
  GtkSwitch *uses_data;
  GtkTextBuffer *students;
  GtkLabel *problem;
  GtkWidget *save;
};

G_DEFINE_FINAL_TYPE (AssignDialog, assign_dialog, ADW_TYPE_WINDOW)

/* Shared (shared.h), as it passes from the file chooser to the job. */
typedef struct
{
  double seed;
  gboolean uses_data;
  size_t n_numbers;
  GStrv students;
  char *title, *path, *page_path, *remark;
} Request;

static void
request_clear (Request *self)
{
  g_strfreev (self->students);
  g_free (self->title);
  g_free (self->path);
  g_free (self->page_path);
  g_free (self->remark);
}

/* The file chooser has asked only about the assignment, so an older page is replaced only along with it. */
static char *
choose_page_path (const char *path)
{
  int length = (int) (strlen (path) - (path_is_assignment (path) ? strlen (ASSIGNMENT_SUFFIX) : 0));
  char *page_path = g_strdup_printf ("%.*s-homework.html", length, path);

  for (int n = 2; !g_file_test (path, G_FILE_TEST_EXISTS) && g_file_test (page_path, G_FILE_TEST_EXISTS); n++)
    {
      g_free (page_path);
      page_path = g_strdup_printf ("%.*s-homework-%d.html", length, path, n);
    }
  return page_path;
}

static gboolean
write_homework (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Request *request = data;
  g_autoptr (Settings) options = settings_new ();

  if (snapshot == NULL || (request->uses_data && snapshot->setup->dataset->train->n_rows == 0))
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));
  settings_set_number (options, "seed", request->seed);

  const Setup *setup = snapshot->setup;
  AssignmentOrder order = {
    { setup->algorithm, request->uses_data ? setup->dataset : NULL, options, .run = snapshot },
    request->title,
    request->students,
    request->n_numbers,
  };
  g_autoptr (Assignment) assignment = assignment_make (&order, &request->remark, progress, error);

  return assignment != NULL && file_check_writable (request->path, error)
         && homework_page_save (assignment, request->page_path, progress, error)
         && assignment_save (assignment, request->path, error);
}

static void
tell_written (Run *run, gpointer data, const GError *error)
{
  const Request *request = data;
  g_autofree char *file = g_filename_display_basename (request->path);
  g_autofree char *page = g_filename_display_basename (request->page_path);

  if (error != NULL)
    return;
  prompt_tell (run, _ ("Saved %s, and its web page in %s"), file, page);
  if (request->remark != NULL)
    prompt_warn (run, request->remark);
}

static void
save_to (Run *run, const char *path, gpointer data)
{
  Request *request = data;

  request->path = g_strdup (path);
  request->page_path = choose_page_path (path);
  if (run_may_write (run, path, N_SOURCES) && run_may_write (run, request->page_path, N_SOURCES))
    job_start (run, _ ("Saving…"), write_homework, tell_written, shared_ref (request), SHARED_UNREF);
}

void
assign_homework (Run *run, const char *path)
{
  Request *request = shared_new (Request, request_clear);

  request->seed = 1;
  save_to (run, path, request);
  shared_unref (request);
}

static GStrv
read_students (AssignDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  g_object_get (self->students, "text", &text, NULL);

  GStrv students = students_parse (text, &error);
  label_show_message (self->problem, error != NULL ? error->message : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  return students;
}

static void
choose_file (AssignDialog *self)
{
  static const char *const suffixes[] = { &ASSIGNMENT_SUFFIX[1], NULL };
  Run *run = self->run;
  g_autofree char *name = g_strconcat (run_get_setup (run)->type->name, ASSIGNMENT_SUFFIX, NULL);
  GStrv students = read_students (self);

  if (students == NULL)
    return;
  gtk_spin_button_update (self->numbers);
  gtk_spin_button_update (self->seed);

  Request *request = shared_new (Request, request_clear);
  *request = (Request){ gtk_spin_button_get_value (self->seed), gtk_switch_get_active (self->uses_data),
                        gtk_spin_button_get_value_as_int (self->numbers), students,
                        g_strdup (gtk_editable_get_text (self->title)) };
  gtk_window_close (GTK_WINDOW (self));
  prompt_choose_file (run, &(FileRequest){ _ ("Set Homework"), name, _ ("Assignments"), suffixes }, save_to, request,
                      SHARED_UNREF);
}

/* A class list takes the place of the numbers, unless the teacher has chosen how many to have. */
static void
follow_students (AssignDialog *self)
{
  gboolean has_list = gtk_text_buffer_get_char_count (self->students) > 0;

  if (gtk_spin_button_get_value_as_int (self->numbers) == (has_list ? USUAL_NUMBERS : 0))
    gtk_spin_button_set_value (self->numbers, has_list ? 0 : USUAL_NUMBERS);
}

void
assign_dialog_present (Run *run)
{
  const Setup *setup = run_get_setup (run);

  if (setup == NULL)
    return;

  AssignDialog *self = g_object_new (CHALKNET_TYPE_ASSIGN_DIALOG, NULL);
  g_autofree char *title = g_markup_escape_text (_ (setup->type->label), -1);

  self->run = run;
  adw_preferences_group_set_title (self->group, title);
  gtk_spin_button_set_range (self->numbers, 0, MAX_STUDENTS);
  follow_students (self);
  follow (self->students, "changed", follow_students, self);
  follow (self->save, "clicked", choose_file, self);
  prompt_present (run, GTK_WINDOW (self));
}

static void
assign_dialog_class_init (AssignDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("assign-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, AssignDialog, group);
  gtk_widget_class_bind_template_child (widget_class, AssignDialog, title);
  gtk_widget_class_bind_template_child (widget_class, AssignDialog, numbers);
  gtk_widget_class_bind_template_child (widget_class, AssignDialog, seed);
  gtk_widget_class_bind_template_child (widget_class, AssignDialog, uses_data);
  gtk_widget_class_bind_template_child (widget_class, AssignDialog, students);
  gtk_widget_class_bind_template_child (widget_class, AssignDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, AssignDialog, save);
}

static void
assign_dialog_init (AssignDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
