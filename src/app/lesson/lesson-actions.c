#include "app/lesson/lesson-actions.h"

#include "app/dialogs/worksheet-dialog.h"
#include "app/lesson/lesson-panel.h"
#include "app/lesson/page-actions.h"
#include "app/lesson/page-editor.h"
#include "app/lesson/page-strip.h"
#include "app/widgets/widgets.h"
#include "dataset/table/builtin.h"

struct LessonActions
{
  Stage *stage;
  Run *run;
  LessonPlayer *player;
  Composer *composer;
  char *source; /* of the lesson that is played */
  gboolean is_presenting;
  GActionGroup *keys; /* what the window's keys do instead while a lecture is composed */

  AdwBin *cover, *strip;
  GtkWidget *panel, *editor; /* made when they are first needed */
  GtkWidget *beside;         /* which of the two belongs beside the stage; may be NULL */
};

/* ---- What is in the window ---- */

static gboolean
is_editing (LessonActions *self)
{
  return composer_is_open (self->composer) && !self->is_presenting;
}

static GtkWidget *
find_side_panel (LessonActions *self)
{
  if (is_editing (self) && self->editor == NULL)
    self->editor = g_object_ref_sink (GTK_WIDGET (page_editor_new (self->composer)));
  if (is_editing (self))
    return self->editor;
  if (lesson_player_get_page (self->player) == NULL || lesson_player_covers_stage (self->player))
    return NULL;
  if (self->panel == NULL)
    self->panel = g_object_ref_sink (GTK_WIDGET (lesson_panel_new (self->player, FALSE)));
  return self->panel;
}

static void
arrange (LessonActions *self)
{
  if (run_is_closed (self->run))
    return;

  GtkWidget *before = self->beside;
  gboolean covers = lesson_player_covers_stage (self->player);

  self->beside = find_side_panel (self);
  if (self->beside != before && (self->beside != NULL || gtk_widget_get_parent (before) != NULL))
    prompt_show_panel (self->run, self->beside);
  if (covers && adw_bin_get_child (self->cover) == NULL)
    adw_bin_set_child (self->cover, GTK_WIDGET (lesson_panel_new (self->player, TRUE)));
  if (covers)
    {
      lesson_panel_set_preview (CHALKNET_LESSON_PANEL (adw_bin_get_child (self->cover)), is_editing (self));
      lesson_panel_set_presenting (CHALKNET_LESSON_PANEL (adw_bin_get_child (self->cover)), self->is_presenting);
    }
  if (self->panel != NULL)
    lesson_panel_set_presenting (CHALKNET_LESSON_PANEL (self->panel), self->is_presenting);
  if (is_editing (self) && adw_bin_get_child (self->strip) == NULL)
    adw_bin_set_child (self->strip, GTK_WIDGET (page_strip_new (self->composer, self->stage)));
  gtk_widget_insert_action_group (GTK_WIDGET (stage_get_window (self->stage)), "own",
                                  composer_is_open (self->composer) ? self->keys : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->cover), covers);
  gtk_widget_set_visible (GTK_WIDGET (self->strip), is_editing (self));
}

/* A tool or the data's editor may have taken its place. */
static void
bring_back_side_panel (LessonActions *self)
{
  if (self->beside != NULL
      && (gtk_widget_get_parent (self->beside) == NULL || (is_editing (self) && !gtk_widget_get_mapped (self->beside))))
    prompt_show_panel (self->run, self->beside);
}

static void
follow_presenting (LessonActions *self, const char *name, GVariant *state)
{
  self->is_presenting = g_variant_get_boolean (state);
  arrange (self);
}

/* ---- Opening and closing ---- */

typedef enum
{
  OPEN_TO_PLAY,
  OPEN_TO_RESUME,
  OPEN_TO_EDIT,
  OPEN_TO_ADD,
} Purpose;

/* Shared (shared.h). */
typedef struct
{
  LessonActions *actions;
  Purpose purpose;
  char *source;
  size_t page;
  Lesson *lesson;
} Opening;

static void
opening_clear (Opening *self)
{
  g_free (self->source);
  shared_unref (self->lesson);
}

static void
close_now (Run *run, gpointer data)
{
  LessonActions *self = data;

  composer_close (self->composer);
  lesson_player_set_lesson (self->player, NULL, 0);
  g_clear_pointer (&self->source, g_free);
}

/* A lecture that is presented while it is composed goes back to its editor. */
static void
close_lesson (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LessonActions *self = data;

  if (composer_is_open (self->composer) && self->is_presenting)
    g_action_group_activate_action (G_ACTION_GROUP (stage_get_window (self->stage)), "present", NULL);
  else
    composer_confirm_discard (self->composer, close_now, self, NULL);
}

static gboolean
read_lesson (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Opening *opening = data;
  g_autoptr (Lesson) lesson = g_steal_pointer (&opening->lesson) ?: lesson_load (opening->source, error);

  if (lesson == NULL)
    return FALSE;
  if (opening->purpose == OPEN_TO_PLAY || opening->purpose == OPEN_TO_RESUME)
    {
      opening->lesson = g_steal_pointer (&lesson);
      return TRUE;
    }
  /* Any other lesson is edited as a copy, which has no file yet. */
  if (!lesson_is_lecture (lesson))
    g_clear_pointer (&opening->source, g_free);
  opening->lesson = lecture_from_lesson (lesson, progress, error);
  return opening->lesson != NULL;
}

static void
begin_lesson (Run *run, gpointer data)
{
  const Opening *opening = data;
  LessonActions *self = opening->actions;

  if (opening->purpose == OPEN_TO_ADD)
    {
      composer_open (self->composer, opening->lesson, opening->page, opening->source, TRUE);
      composer_add_moment (self->composer);
      return;
    }
  close_now (run, self);
  if (opening->purpose == OPEN_TO_EDIT)
    composer_open (self->composer, opening->lesson, opening->page, opening->source, TRUE);
  else
    {
      ledger_set_source (workspace_get_ledger (run), SOURCE_LESSON, opening->source);
      self->source = g_str_has_prefix (opening->source, BUILTIN_PREFIX)
                         ? g_strdup (opening->source)
                         : g_canonicalize_filename (opening->source, NULL);
      lesson_player_set_lesson (self->player, opening->lesson, opening->page);
    }
  if (opening->purpose != OPEN_TO_RESUME)
    lesson_player_come_back (self->player);
  /* Practice may be hiding the panel, if that was there for the lesson before. */
  if (opening->purpose != OPEN_TO_RESUME && self->beside != NULL && !gtk_widget_get_mapped (self->beside))
    prompt_show_panel (run, self->beside);
}

/* The question comes only now, so that a damaged file leaves what was open. */
static void
lesson_read (Run *run, gpointer data, const GError *error)
{
  Opening *opening = data;

  if (error == NULL)
    composer_confirm_discard (opening->actions->composer, begin_lesson, shared_ref (opening), SHARED_UNREF);
}

/* @lesson is NULL unless @source has been read already. */
static void
start_opening (LessonActions *self, Purpose purpose, const char *source, Lesson *lesson, size_t page)
{
  Opening *opening = shared_new (Opening, opening_clear);

  *opening = (Opening){ self, purpose, g_strdup (source), page, shared_ref (lesson) };
  job_start (self->run, _ ("Loading…"), read_lesson, lesson_read, opening, SHARED_UNREF);
}

static void
open_source (Run *run, const char *source, gpointer self)
{
  start_opening (self, OPEN_TO_PLAY, source, NULL, 0);
}

void
lesson_actions_resume (LessonActions *self, const char *source, size_t page)
{
  start_opening (self, OPEN_TO_RESUME, source, NULL, page);
}

const char *
lesson_actions_get_place (LessonActions *self, size_t *page)
{
  *page = lesson_player_get_index (self->player);
  return composer_is_open (self->composer) ? composer_get_path (self->composer) : self->source;
}

Lesson *
lesson_actions_get_lesson (LessonActions *self)
{
  return lesson_player_get_page (self->player) != NULL ? lesson_player_get_lesson (self->player) : NULL;
}

Composer *
lesson_actions_get_composer (LessonActions *self)
{
  return self->composer;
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

/* ---- Composing ---- */

static void
edit_lesson (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LessonActions *self = data;

  if (!composer_is_open (self->composer) && lesson_actions_get_lesson (self) != NULL)
    start_opening (self, OPEN_TO_EDIT, self->source, lesson_actions_get_lesson (self),
                   lesson_player_get_index (self->player));
}

static void
begin_lecture (Run *run, gpointer data)
{
  LessonActions *self = data;

  prompt_point_at (run, NULL);
  composer_open (self->composer, NULL, 0, NULL, FALSE);
}

static void
new_lecture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  composer_confirm_discard (((LessonActions *) data)->composer, begin_lecture, data, NULL);
}

/* It goes into the lecture that is open, or else begins one. */
static void
add_moment (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LessonActions *self = data;
  Lesson *lesson = lesson_actions_get_lesson (self);

  if (!composer_is_open (self->composer) && lesson != NULL && lesson_is_lecture (lesson))
    {
      start_opening (self, OPEN_TO_ADD, self->source, lesson, lesson_player_get_index (self->player));
      return;
    }
  if (!composer_is_open (self->composer))
    begin_lecture (self->run, self);
  composer_add_moment (self->composer);
}

static void
save_lecture (GSimpleAction *action, GVariant *path, gpointer data)
{
  Composer *composer = ((LessonActions *) data)->composer;
  gboolean asks_where = g_str_equal (g_action_get_name (G_ACTION (action)), "save-lecture-dialog");

  composer_save (composer, path != NULL ? g_variant_get_string (path, NULL)
                           : asks_where ? NULL
                                        : composer_get_path (composer));
}

/* ---- Moving ---- */

static void
turn (GSimpleAction *action, GVariant *pages, gpointer data)
{
  LessonPlayer *player = ((LessonActions *) data)->player;

  if (g_variant_get_int32 (pages) == 0)
    lesson_player_come_back (player);
  else
    lesson_player_turn_to (player, (gssize) lesson_player_get_index (player) + g_variant_get_int32 (pages));
}

static void
walk (GSimpleAction *action, GVariant *direction, gpointer data)
{
  LessonPlayer *player = ((LessonActions *) data)->player;

  if (lesson_player_is_on_path (player))
    lesson_player_walk (player, g_variant_get_int32 (direction) > 0);
  else
    lesson_player_come_back (player);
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
lesson_actions_new (Stage *stage, AdwBin *cover, AdwBin *strip)
{
  static const GActionEntry entries[] = {
    { "lesson", open_lesson, "s" },
    { "lesson-dialog", choose_lesson },
    { "lesson-turn", turn, "i" },
    { "lesson-walk", walk, "i" },
    { "lesson-close", close_lesson },
    { "lesson-edit", edit_lesson },
    { "new-lecture", new_lecture },
    { "add-moment", add_moment },
    { "save-lecture", save_lecture, "s" },
    { "save-lecture-again", save_lecture },
    { "save-lecture-dialog", save_lecture },
    { "worksheet-dialog", choose_worksheet },
    { "export-worksheet", export_worksheet, "s" },
  };
  LessonActions *self = g_new (LessonActions, 1);
  GActionMap *window = G_ACTION_MAP (stage_get_window (stage));

  *self = (LessonActions){ stage, stage_get_run (stage), lesson_player_new (stage), .cover = cover, .strip = strip };
  self->composer = composer_new (self->player);
  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), self);
  self->keys = G_ACTION_GROUP (g_simple_action_group_new ());
  g_action_map_add_action_entries (G_ACTION_MAP (self->keys), &(GActionEntry){ "save-dialog", save_lecture }, 1, self);
  page_actions_install (window, self->composer);
  g_signal_connect_swapped (window, "action-state-changed::present", G_CALLBACK (follow_presenting), self);
  g_signal_connect_swapped (self->composer, "changed", G_CALLBACK (arrange), self);
  g_signal_connect_swapped (self->player, "changed", G_CALLBACK (arrange), self);
  g_signal_connect_swapped (self->player, "turned", G_CALLBACK (bring_back_side_panel), self);
  g_signal_connect_swapped (workspace_of (self->run), "open-lesson", G_CALLBACK (open_asked), self);
  fill_menu (application_menu ("course"));
  return self;
}

void
lesson_actions_free (LessonActions *self)
{
  g_signal_handlers_disconnect_by_data (self->composer, self);
  g_signal_handlers_disconnect_by_data (self->player, self);
  g_clear_object (&self->panel);
  g_clear_object (&self->editor);
  g_object_unref (self->keys);
  g_object_unref (self->composer);
  g_object_unref (self->player);
  g_free (self->source);
  g_free (self);
}
