#include "app/homework/homework-actions.h"

#include "app/homework/assign-dialog.h"
#include "app/homework/marks-dialog.h"
#include "app/homework/student-dialog.h"
#include "app/homework/student-work.h"
#include "app/run/follow.h"
#include "app/run/prompts.h"

#define RUN_KEY "homework-run"

static void
assign (GSimpleAction *action, GVariant *path, gpointer run)
{
  if (path != NULL)
    assign_homework (run, g_variant_get_string (path, NULL));
  else
    assign_dialog_present (run);
}

static void
mark (GSimpleAction *action, GVariant *paths, gpointer run)
{
  const char *assignment, *folder;

  if (paths == NULL)
    {
      marks_dialog_ask (run);
      return;
    }
  g_variant_get (paths, "(&s&s)", &assignment, &folder);
  marks_dialog_present (run, assignment, folder);
}

static void
open_chosen (Run *run, const char *path, gpointer unused)
{
  g_signal_emit_by_name (workspace_of (run), "open-homework", path);
}

static void
choose_homework (GSimpleAction *action, GVariant *parameter, gpointer run)
{
  static const char *const suffixes[] = { &ASSIGNMENT_SUFFIX[1], NULL };

  prompt_choose_file (run, &(FileRequest){ _ ("Open Homework"), NULL, _ ("Assignments"), suffixes }, open_chosen, NULL,
                      NULL);
}

static void
open_homework (PracticeView *view, const char *path)
{
  student_dialog_present (g_object_get_data (G_OBJECT (view), RUN_KEY), path, view);
}

static void
hand_in (GSimpleAction *action, GVariant *path, gpointer view)
{
  student_work_hand_in (view, path != NULL ? g_variant_get_string (path, NULL) : NULL);
}

void
homework_actions_install (Stage *stage, PracticeView *view)
{
  static const GActionEntry of_run[] = {
    { "assign", assign, "s" },
    { "assign-dialog", assign },
    { "mark", mark, "(ss)" },
    { "mark-dialog", mark },
    { "homework-dialog", choose_homework },
  };
  static const GActionEntry of_view[] = { { "hand-in", hand_in, "s" }, { "hand-in-dialog", hand_in } };
  GActionMap *window = G_ACTION_MAP (stage_get_window (stage));
  Run *run = stage_get_run (stage);

  g_action_map_add_action_entries (window, of_run, G_N_ELEMENTS (of_run), run);
  g_action_map_add_action_entries (window, of_view, G_N_ELEMENTS (of_view), view);
  g_object_set_data (G_OBJECT (view), RUN_KEY, run);
  follow (workspace_of (run), "open-homework", open_homework, view);
}
