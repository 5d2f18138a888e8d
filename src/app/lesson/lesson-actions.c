#include "app/lesson/lesson-actions.h"

#include "app/dialogs/worksheet-dialog.h"
#include "app/lesson/lesson-panel.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "dataset/table/builtin.h"

#define PANEL_KEY "lesson-panel"

typedef struct
{
  char *source;
  Lesson *lesson;
} Opening;

static void
opening_free (Opening *self)
{
  g_free (self->source);
  shared_unref (self->lesson);
  g_free (self);
}

static LessonPanel *
panel_of (Session *session)
{
  return g_object_get_data (G_OBJECT (session), PANEL_KEY);
}

static void
close_lesson (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  if (panel_of (session) == NULL)
    return;
  lesson_panel_tidy_up (panel_of (session));
  g_signal_handlers_disconnect_by_data (session, panel_of (session));
  g_object_set_data (session, PANEL_KEY, NULL);
  session_show_side_panel (session, NULL);
}

static gboolean
read_lesson (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Opening *opening = data;

  opening->lesson = lesson_load (opening->source, error);
  return opening->lesson != NULL;
}

static void
begin_lesson (Session *session, gpointer data, const GError *error)
{
  const Opening *opening = data;
  LessonPanel *panel;

  if (error != NULL)
    return;
  close_lesson (NULL, NULL, session);
  panel = lesson_panel_new (session, opening->lesson);
  session_show_side_panel (session, GTK_WIDGET (panel));
  g_object_set_data_full (G_OBJECT (session), PANEL_KEY, g_object_ref (panel), g_object_unref);
  lesson_panel_turn_to (panel, 0);
}

static void
open_source (Session *session, const char *source, gpointer unused)
{
  Opening *opening = g_new0 (Opening, 1);

  opening->source = g_strdup (source);
  session_run_job (session, _ ("Loading…"), read_lesson, begin_lesson, opening, (GDestroyNotify) opening_free);
}

static void
open_lesson (GSimpleAction *action, GVariant *source, gpointer session)
{
  open_source (session, g_variant_get_string (source, NULL), NULL);
}

static void
choose_lesson (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  static const char *const suffixes[] = { &LESSON_SUFFIX[1], NULL };
  FileRequest request = { _ ("Open Lesson"), NULL, _ ("Lessons"), suffixes };

  session_choose_file (session, &request, open_source, NULL, NULL);
}

static void
turn (GSimpleAction *action, GVariant *pages, gpointer session)
{
  LessonPanel *panel = panel_of (session);

  if (panel != NULL)
    lesson_panel_turn_to (panel, (gssize) lesson_panel_get_page (panel) + g_variant_get_int32 (pages));
}

static void
choose_worksheet (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  worksheet_dialog_present (session);
}

static void
export_worksheet (GSimpleAction *action, GVariant *path, gpointer session)
{
  worksheet_export (session, g_variant_get_string (path, NULL));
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

void
lesson_actions_install (GActionMap *window, Session *session)
{
  static const GActionEntry entries[] = {
    { "lesson", open_lesson, "s" },
    { "lesson-dialog", choose_lesson },
    { "lesson-turn", turn, "i" },
    { "lesson-close", close_lesson },
    { "worksheet-dialog", choose_worksheet },
    { "export-worksheet", export_worksheet, "s" },
  };

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), session);
  fill_menu (application_menu ("course"));
}
