#include "app/homework/student-dialog.h"

#include "app/homework/student-work.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"

/* Shared (shared.h), as it passes from the job to the dialog. */
typedef struct
{
  PracticeView *view;
  char *path, *last_student;
  Assignment *assignment;
} Opening;

struct _StudentDialog
{
  AdwWindow parent_instance;

  Run *run;
  Opening *opening;
  GtkLabel *title, *problem;
  GtkBox *choices;
  GtkEditable *name;
  GtkWidget *start;
};

G_DEFINE_FINAL_TYPE (StudentDialog, student_dialog, ADW_TYPE_WINDOW)

static void
opening_clear (Opening *self)
{
  g_free (self->path);
  g_free (self->last_student);
  shared_unref (self->assignment);
}

static void
show_problem (StudentDialog *self, const char *message)
{
  label_show_message (self->problem, message);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), message != NULL);
}

/* A mistyped name would be another variant. */
static void
check_name (StudentDialog *self)
{
  const char *name = gtk_editable_get_text (self->name);
  gboolean is_expected = name[0] == '\0' || assignment_expects (self->opening->assignment, name);

  show_problem (self, is_expected ? NULL : _ ("This name is not in the class list."));
}

static void
start (StudentDialog *self)
{
  g_autoptr (GError) error = NULL;

  if (student_work_begin (self->opening->view, self->run, self->opening->assignment, gtk_editable_get_text (self->name),
                          &error))
    gtk_window_close (GTK_WINDOW (self));
  else
    show_problem (self, error->message);
}

static void
take_listed (StudentDialog *self, GParamSpec *property, GtkDropDown *list)
{
  guint place = gtk_drop_down_get_selected (list);

  gtk_editable_set_text (self->name, place > 0 ? self->opening->assignment->students[place - 1] : "");
}

static void
offer_class_list (StudentDialog *self, const char *const *students)
{
  GtkStringList *names = gtk_string_list_new ((const char *[]){ _ ("Choose from the class list…"), NULL });
  GtkWidget *list;

  gtk_string_list_splice (names, 1, 0, students);
  list = narrow_drop_down_new (names, _ ("Class list"));
  follow (list, "notify::selected", take_listed, self);
  gtk_box_prepend (self->choices, list);
}

static gboolean
load (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Opening *opening = data;

  if ((opening->assignment = assignment_load (opening->path, error)) == NULL)
    return FALSE;
  opening->last_student = student_work_find_last (opening->assignment);
  return TRUE;
}

static void
ask (Run *run, gpointer data, const GError *error)
{
  Opening *opening = data;

  if (error != NULL)
    return;

  StudentDialog *self = g_object_new (CHALKNET_TYPE_STUDENT_DIALOG, NULL);
  self->run = run;
  self->opening = shared_ref (opening);
  label_show_message (self->title, opening->assignment->title);
  if (opening->assignment->students[0] != NULL)
    offer_class_list (self, (const char *const *) opening->assignment->students);
  follow (self->name, "changed", check_name, self);
  follow (self->start, "clicked", start, self);
  gtk_editable_set_text (self->name, opening->last_student ?: "");
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->name));
  prompt_present (run, GTK_WINDOW (self));
}

void
student_dialog_present (Run *run, const char *path, gpointer practice_view)
{
  Opening *opening = shared_new (Opening, opening_clear);

  *opening = (Opening){ practice_view, g_strdup (path) };
  job_start (run, _ ("Loading…"), load, ask, opening, SHARED_UNREF);
}

static void
student_dialog_finalize (GObject *object)
{
  shared_unref (CHALKNET_STUDENT_DIALOG (object)->opening);
  G_OBJECT_CLASS (student_dialog_parent_class)->finalize (object);
}

static void
student_dialog_class_init (StudentDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = student_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("student-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, StudentDialog, title);
  gtk_widget_class_bind_template_child (widget_class, StudentDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, StudentDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, StudentDialog, name);
  gtk_widget_class_bind_template_child (widget_class, StudentDialog, start);
}

static void
student_dialog_init (StudentDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
