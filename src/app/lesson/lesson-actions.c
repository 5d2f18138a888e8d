#include "app/lesson/lesson-actions.h"

#include "app/dialogs/worksheet-dialog.h"
#include "app/lesson/lesson-panel.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "dataset/table/builtin.h"

struct LessonActions
{
  Stage *stage;
  Run *run;
  LessonPanel *panel; /* NULL while no lesson is open */
  char *source;
};

typedef struct
{
  LessonActions *actions;
  char *source;
  Lesson *lesson;
  gboolean keeps_run;
  size_t page;
} Opening;

static void
opening_free (Opening *self)
{
  g_free (self->source);
  shared_unref (self->lesson);
  g_free (self);
}

static void
close_lesson (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LessonActions *self = data;

  if (self->panel == NULL)
    return;
  lesson_panel_tidy_up (self->panel);
  g_signal_handlers_disconnect_by_data (self->run, self->panel);
  g_clear_object (&self->panel);
  prompt_show_panel (self->run, NULL);
}

static gboolean
read_lesson (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Opening *opening = data;

  opening->lesson = lesson_load (opening->source, error);
  return opening->lesson != NULL;
}

static void
begin_lesson (Run *run, gpointer data, const GError *error)
{
  const Opening *opening = data;
  LessonActions *self = opening->actions;

  if (error != NULL)
    return;
  close_lesson (NULL, NULL, self);
  self->panel = g_object_ref_sink (lesson_panel_new (self->stage, opening->lesson));
  prompt_show_panel (run, self->panel);
  ledger_set_source (workspace_get_ledger (run), SOURCE_LESSON, opening->source);
  g_free (self->source);
  self->source = g_str_has_prefix (opening->source, BUILTIN_PREFIX) ? g_strdup (opening->source)
                                                                    : g_canonicalize_filename (opening->source, NULL);
  if (opening->keeps_run)
    lesson_panel_show_page (self->panel, MIN (opening->page, opening->lesson->n_pages - 1));
  else
    lesson_panel_turn_to (self->panel, 0);
}

static void
start_opening (Opening opening)
{
  job_start (opening.actions->run, _ ("Loading…"), read_lesson, begin_lesson, g_memdup2 (&opening, sizeof opening),
             (GDestroyNotify) opening_free);
}

static void
open_source (Run *run, const char *source, gpointer self)
{
  start_opening ((Opening){ self, g_strdup (source) });
}

void
lesson_actions_resume (LessonActions *self, const char *source, size_t page)
{
  start_opening ((Opening){ self, g_strdup (source), .keeps_run = TRUE, .page = page });
}

const char *
lesson_actions_get_place (LessonActions *self, size_t *page)
{
  *page = self->panel != NULL ? lesson_panel_get_page (self->panel) : 0;
  return self->panel != NULL ? self->source : NULL;
}

static void
open_asked (LessonActions *self, const char *source)
{
  open_source (self->run, source, self);
}

static void
open_lesson (GSimpleAction *action, GVariant *source, gpointer self)
{
  open_asked (self, g_variant_get_string (source, NULL));
}

static void
choose_lesson (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const suffixes[] = { &LESSON_SUFFIX[1], NULL };
  FileRequest request = { _ ("Open Lesson"), NULL, _ ("Lessons"), suffixes };

  prompt_choose_file (((LessonActions *) self)->run, &request, open_source, self, NULL);
}

static void
turn (GSimpleAction *action, GVariant *pages, gpointer data)
{
  LessonActions *self = data;

  if (self->panel != NULL)
    lesson_panel_turn_to (self->panel, (gssize) lesson_panel_get_page (self->panel) + g_variant_get_int32 (pages));
}

static void
choose_worksheet (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LessonActions *self = data;

  worksheet_dialog_present (self->run);
}

static void
export_worksheet (GSimpleAction *action, GVariant *path, gpointer data)
{
  LessonActions *self = data;

  worksheet_export (self->run, g_variant_get_string (path, NULL));
}

static void
fill_menu (GMenu *menu)
{
  g_auto (GStrv) names = lesson_list_builtin ();

  g_menu_remove_all (menu);
  for (size_t i = 0; names[i] != NULL; i++)
    {
      g_autofree char *source = g_strconcat (BUILTIN_PREFIX, names[i], NULL);
      g_autoptr (Lesson) lesson = lesson_load (source, NULL);
      g_autofree char *label = g_strdup_printf ("%zu. %s", i + 1, lesson != NULL ? lesson->title : names[i]);

      menu_append_plain (menu, label, "win.lesson", g_variant_new_string (source));
    }
}

LessonActions *
lesson_actions_new (Stage *stage)
{
  static const GActionEntry entries[] = {
    { "lesson", open_lesson, "s" },
    { "lesson-dialog", choose_lesson },
    { "lesson-turn", turn, "i" },
    { "lesson-close", close_lesson },
    { "worksheet-dialog", choose_worksheet },
    { "export-worksheet", export_worksheet, "s" },
  };
  LessonActions *self = g_new (LessonActions, 1);

  *self = (LessonActions){ stage, stage_get_run (stage) };
  g_action_map_add_action_entries (G_ACTION_MAP (stage_get_window (stage)), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (workspace_of (self->run), "open-lesson", G_CALLBACK (open_asked), self);
  fill_menu (application_menu ("course"));
  return self;
}

void
lesson_actions_free (LessonActions *self)
{
  g_clear_object (&self->panel);
  g_free (self->source);
  g_free (self);
}
