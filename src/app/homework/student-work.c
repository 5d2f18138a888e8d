#include "app/homework/student-work.h"

#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "teach/homework/hand-in.h"

#include <glib/gstdio.h>

#define WORK_KEY "student-work"
#define PAUSE_MS 400

/* It belongs to the view, until other homework takes its place. */
typedef struct
{
  PracticeView *view;
  Run *run;
  Practice *practice;
  Assignment *assignment;
  char *student, *file_name, *draft_path;
  guint keeping; /* the timeout, while there is something new to keep */
} StudentWork;

static char *
draft_folder (const Assignment *assignment)
{
  g_autofree char *name = student_file_name (assignment->id);

  return g_build_filename (g_get_user_state_dir (), "chalknet", "homework", name, NULL);
}

char *
student_work_find_last (const Assignment *assignment)
{
  g_autofree char *folder = draft_folder (assignment);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  char *student = NULL;
  gint64 latest = 0;

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (HandIn) draft = hand_in_load (path, NULL);

      if (draft == NULL || draft->saved < latest)
        continue;
      latest = draft->saved;
      g_free (student);
      student = g_steal_pointer (&draft->student);
    }
  return student;
}

static HandIn *
collect_answers (const StudentWork *self)
{
  const Practice *practice = self->practice;
  HandIn *hand_in = hand_in_new (self->assignment->id, self->student);

  for (guint i = 0; i < practice->problem->questions->len; i++)
    if (practice->answers[i] != NULL && practice->answers[i][0] != '\0')
      settings_set (hand_in->answers, problem_question (practice->problem, i)->id, practice->answers[i]);
  return hand_in;
}

static gboolean
save_draft (StudentWork *self, GError **error)
{
  g_autoptr (HandIn) draft = collect_answers (self);
  g_autofree char *folder = draft_folder (self->assignment);

  g_mkdir_with_parents (folder, 0700);
  return hand_in_save (draft, self->draft_path, error);
}

static void
keep_now (StudentWork *self)
{
  if (self->keeping == 0)
    return;
  g_clear_handle_id (&self->keeping, g_source_remove);
  save_draft (self, NULL);
}

static gboolean
keep_after_pause (gpointer data)
{
  StudentWork *self = data;

  self->keeping = 0;
  if (!save_draft (self, NULL) && !run_is_closed (self->run))
    prompt_warn (self->run,
                 _ ("Your answers cannot be kept on this computer. Press Hand In before you close the window."));
  return G_SOURCE_REMOVE;
}

static void
keep_soon (StudentWork *self)
{
  if (self->keeping == 0 && practice_view_get_practice (self->view) == self->practice)
    self->keeping = g_timeout_add (PAUSE_MS, keep_after_pause, self);
}

static void
student_work_free (StudentWork *self)
{
  keep_now (self);
  g_signal_handlers_disconnect_by_data (self->view, self);
  g_object_unref (self->run);
  shared_unref (self->practice);
  shared_unref (self->assignment);
  g_free (self->student);
  g_free (self->file_name);
  g_free (self->draft_path);
  g_free (self);
}

static void
save_to (Run *run, const char *path, gpointer view)
{
  const StudentWork *self = g_object_get_data (view, WORK_KEY);
  g_autoptr (HandIn) hand_in = collect_answers (self);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GError) error = NULL;
  guint n_open = 0;

  for (guint i = 0; i < self->practice->problem->questions->len; i++)
    n_open += !practice_is_settled (self->practice, i);
  if (!run_may_write (run, path, N_SOURCES))
    return;
  if (!hand_in_save (hand_in, path, &error))
    prompt_show_error (run, error);
  else if (n_open > 0)
    prompt_tell (run, _ ("Saved %s. Questions without an answer: %u"), name, n_open);
  else
    prompt_tell (run, _ ("Saved %s. Send it to your teacher"), name);
}

void
student_work_hand_in (PracticeView *view, const char *path)
{
  static const char *const suffixes[] = { &HAND_IN_SUFFIX[1], NULL };
  const StudentWork *self = g_object_get_data (G_OBJECT (view), WORK_KEY);

  if (self == NULL || practice_view_get_practice (view) != self->practice)
    return;
  if (path != NULL)
    save_to (self->run, path, view);
  else
    prompt_choose_file (self->run, &(FileRequest){ _ ("Hand In"), self->file_name, _ ("Hand-ins"), suffixes }, save_to,
                        view, NULL);
}

static GtkWidget *
footer_new (const char *student)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  g_autofree char *name = text_abridge (student, MAX_SHOWN_NAME);
  GtkWidget *label = wrapping_label_new (name);

  gtk_widget_add_css_class (label, "heading");
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_BUTTON, "label", _ ("Hand In"), "action-name", "win.hand-in-dialog", NULL));
  gtk_box_append (GTK_BOX (box), wrapping_label_new (_ ("Saves your answers as a file for your teacher.")));
  return box;
}

static void
restore_draft (StudentWork *self)
{
  g_autoptr (HandIn) draft = hand_in_load (self->draft_path, NULL);
  Practice *practice = self->practice;

  for (guint i = 0; draft != NULL && i < practice->problem->questions->len; i++)
    practice_draft (practice, i, settings_get (draft->answers, problem_question (practice->problem, i)->id));
  if (draft != NULL && practice_find_next (practice) >= 0 && practice_is_settled (practice, 0))
    practice_open (practice, practice_find_next (practice));
}

gboolean
student_work_begin (PracticeView *view, Run *run, Assignment *assignment, const char *student, GError **error)
{
  g_autoptr (Problem) problem = assignment_get_problem (assignment, student, error);
  g_autofree char *folder = draft_folder (assignment), *key = student_key (student);
  g_autofree char *draft_name = assignment_name_file (assignment, key, HAND_IN_SUFFIX);

  if (problem == NULL)
    return FALSE;

  StudentWork *self = g_new (StudentWork, 1);
  *self = (StudentWork){
    view,
    g_object_ref (run),
    practice_new (problem, TRUE),
    shared_ref (assignment),
    g_strdup (student),
    assignment_name_file (assignment, student, HAND_IN_SUFFIX),
    g_build_filename (folder, draft_name, NULL),
  };
  g_object_set_data_full (G_OBJECT (view), WORK_KEY, self, (GDestroyNotify) student_work_free);
  restore_draft (self);
  practice_view_show (view, self->practice, footer_new (student));
  g_signal_connect_swapped (view, "answered", G_CALLBACK (keep_soon), self);
  g_signal_connect_swapped (view, "unmap", G_CALLBACK (keep_now), self);
  return TRUE;
}
