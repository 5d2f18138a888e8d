#include "app/homework/assign-dialog.h"

#include "app/dialogs/exercise-files.h"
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

static char *
name_page (const char *path, int attempt)
{
  int length = (int) (strlen (path) - (path_is_assignment (path) ? strlen (ASSIGNMENT_SUFFIX) : 0));

  return attempt == 1 ? g_strdup_printf ("%.*s-homework.html", length, path)
                      : g_strdup_printf ("%.*s-homework-%d.html", length, path, attempt);
}

static gboolean
write_homework (ExerciseFiles *files, const ExerciseOrder *exercises, Progress *progress, GError **error)
{
  AssignmentOrder order = { *exercises, files->title, files->students, files->n_variants };

  /* The teacher has counted the numbered students, and not the stock that all draw from. */
  order.exercise.n_variants = 0;

  g_autoptr (Assignment) assignment = assignment_make (&order, &files->remark, progress, error);

  return assignment != NULL && file_check_writable (files->path, error)
         && homework_page_save (assignment, files->companion_path, progress, error)
         && assignment_save (assignment, files->path, error);
}

static const ExerciseFormat format = { name_page, write_homework, N_ ("Saved %s, and its web page in %s") };

void
assign_homework (Run *run, const char *path)
{
  g_autoptr (ExerciseFiles) files = exercise_files_new (&format, 0);

  exercise_files_save (run, path, files);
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

  ExerciseFiles *files = exercise_files_read (&format, self->numbers, self->seed, self->uses_data);
  files->students = students;
  files->title = g_strdup (gtk_editable_get_text (self->title));
  gtk_window_close (GTK_WINDOW (self));
  prompt_choose_file (run, &(FileRequest){ _ ("Set Homework"), name, _ ("Assignments"), suffixes }, exercise_files_save,
                      files, SHARED_UNREF);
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
