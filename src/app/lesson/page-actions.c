#include "app/lesson/page-actions.h"

#include "app/lesson/page-picture.h"
#include "app/run/follow.h"

typedef enum
{
  REWORK_ADD,
  REWORK_UPDATE,
  REWORK_RUN_ON,
  REWORK_PICTURE,
} ReworkKind;

/* A change that takes a job. */
typedef struct
{
  ReworkKind kind;
  Composer *composer;
  size_t index;
  Moment *before; /* that the page had, to tell whether it is still the same one */
  Page page;      /* a copy for the job to change */
  OnScreen on_screen;
  char *path;
  Snapshot *snapshot;
} Rework;

static const Page *
present_page (Composer *self)
{
  return composer_is_open (self) ? lesson_player_get_page (composer_get_player (self)) : NULL;
}

static size_t
present_index (Composer *self)
{
  return lesson_player_get_index (composer_get_player (self));
}

static size_t
index_for_new_page (Composer *self)
{
  return present_page (self) != NULL ? present_index (self) + 1 : 0;
}

static void
show_page (Composer *self)
{
  LessonPlayer *player = composer_get_player (self);

  if (lesson_player_is_on_path (player))
    g_signal_emit_by_name (player, "turned");
  else
    lesson_player_come_back (player);
}

static void
rework_free (Rework *self)
{
  composer_release (self->composer);
  g_object_unref (self->composer);
  shared_unref (self->before);
  page_clear (&self->page);
  on_screen_clear (&self->on_screen);
  g_free (self->path);
  shared_unref (self->snapshot);
  g_free (self);
}

static gboolean
rework_page (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Rework *self = data;

  if (self->kind == REWORK_PICTURE)
    {
      g_autoptr (Illustration) picture = page_picture_read (self->path, error);

      page_set_picture (&self->page, picture);
      return picture != NULL;
    }
  if (self->kind == REWORK_RUN_ON)
    return page_run_on (&self->page, self->snapshot, self->on_screen.focus.grain, progress, error);
  if (snapshot == NULL)
    return fail (error, CHALKNET_ERROR_USAGE, _ ("Open some data first."));

  g_autoptr (Moment) moment = moment_capture (snapshot, &self->on_screen, progress, error);
  self->snapshot = shared_ref (snapshot);
  page_set_moment (&self->page, moment);
  g_array_set_size (self->page.steps, 0);
  return moment != NULL;
}

/* Only what the job made is taken over, since the user may have typed meanwhile. */
static void
take_over (const Rework *self, Page *page)
{
  if (self->kind == REWORK_PICTURE)
    {
      page_set_picture (page, self->page.picture);
      return;
    }
  page_set_moment (page, self->page.moment);
  g_array_set_size (page->steps, 0);
  for (guint i = 0; i < self->page.steps->len; i++)
    page_add_step (page, g_array_index (self->page.steps, PageMove, i).move);
}

static void
page_reworked (Run *run, gpointer data, const GError *error)
{
  const Rework *self = data;
  size_t index = self->kind == REWORK_ADD ? index_for_new_page (self->composer) : self->index;
  g_autoptr (Lesson) next = error == NULL && composer_is_open (self->composer) ? composer_copy (self->composer) : NULL;

  if (next == NULL)
    return;
  if (self->kind == REWORK_ADD)
    lecture_insert (next, index, &self->page);
  else if (index < next->n_pages && next->pages[index].moment == self->before)
    take_over (self, &next->pages[index]);
  else
    return;
  composer_change (self->composer, g_steal_pointer (&next), index, NULL);
  if (self->snapshot == NULL)
    return;
  /* The page holds the run's data and edits now, so leaving the run loses nothing. */
  if (self->snapshot->setup == run_get_setup (run))
    run_mark_saved (run, self->snapshot, LOSES_ALL);
  lesson_player_adopt (composer_get_player (self->composer), self->snapshot);
}

static void
start_rework (Composer *composer, ReworkKind kind, const char *path)
{
  Run *run = lesson_player_get_run (composer_get_player (composer));
  Rework *self = g_new (Rework, 1);

  *self = (Rework){ kind, g_object_ref (composer), present_index (composer), .on_screen = run_get_on_screen (run),
                    .path = g_strdup (path) };
  if (kind == REWORK_ADD)
    page_init (&self->page);
  else
    page_init_copy (&self->page, present_page (composer));
  self->before = shared_ref (self->page.moment);
  self->snapshot = kind == REWORK_RUN_ON ? shared_ref (run_get_snapshot (run)) : NULL;
  composer_hold (composer);
  job_start (run, _ ("Making the page…"), rework_page, page_reworked, self, (GDestroyNotify) rework_free);
}

void
composer_add_moment (Composer *self)
{
  start_rework (self, REWORK_ADD, NULL);
}

static void
update_page (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_rework (self, REWORK_UPDATE, NULL);
}

static void
run_on (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_rework (self, REWORK_RUN_ON, NULL);
}

static void
add_picture (Run *run, const char *path, gpointer self)
{
  if (present_page (self) != NULL)
    start_rework (self, REWORK_PICTURE, path);
}

static void
choose_picture (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const suffixes[] = { "png", "jpg", "jpeg", "gif", "svg", "tif", "tiff", "bmp", NULL };

  prompt_choose_file (lesson_player_get_run (composer_get_player (self)),
                      &(FileRequest){ _ ("Choose a Picture"), NULL, _ ("Pictures"), suffixes }, add_picture, self,
                      NULL);
}

/* An empty path takes it away. */
static void
set_picture (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *path = g_variant_get_string (parameter, NULL);

  if (*path != '\0')
    {
      add_picture (NULL, path, self);
      return;
    }

  Lesson *next = composer_copy (self);
  page_set_picture (&next->pages[present_index (self)], NULL);
  composer_change (self, next, present_index (self), NULL);
}

static void
remove_checks (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  Lesson *next = composer_copy (self);

  g_array_set_size (next->pages[present_index (self)].checks, 0);
  composer_change (self, next, present_index (self), NULL);
}

static void
stop_running_on (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  Lesson *next = composer_copy (self);

  g_array_set_size (next->pages[present_index (self)].steps, 0);
  composer_change (self, next, present_index (self), NULL);
  show_page (self);
}

static void
insert (Composer *self, const Page *page)
{
  Lesson *next = composer_copy (self);

  lecture_insert (next, index_for_new_page (self), page);
  composer_change (self, next, index_for_new_page (self), NULL);
  show_page (self);
}

static void
add_text (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (Page) page = { 0 };

  page_init (&page);
  insert (self, &page);
}

static void
duplicate_page (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  insert (self, present_page (self));
}

static void
delete_page (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  Lesson *next = composer_copy (self);

  lecture_remove (next, present_index (self));
  composer_change (self, next, present_index (self), NULL);
  show_page (self);
}

void
composer_move_page (Composer *self, size_t from, size_t to)
{
  g_autoptr (Lesson) next = composer_copy (self);

  if (from == to || MAX (from, to) >= next->n_pages)
    return;
  lecture_move (next, from, to);
  composer_change (self, g_steal_pointer (&next), to, NULL);
  show_page (self);
}

static void
move_page (GSimpleAction *action, GVariant *places, gpointer self)
{
  composer_move_page (self, present_index (self), present_index (self) + g_variant_get_int32 (places));
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  composer_undo (self, g_str_equal (g_action_get_name (G_ACTION (action)), "lecture-redo"));
  show_page (self);
}

static gboolean
can_run_on (Composer *self)
{
  LessonPlayer *player = composer_get_player (self);
  const Page *page = present_page (self);

  return page != NULL && lesson_player_shows_run (player) && !lesson_player_is_on_path (player)
         && place_compare (place_of (run_get_snapshot (lesson_player_get_run (player))), page->moment->place) > 0;
}

static G_DEFINE_QUARK (chalknet_page_actions, page_actions);

static void
enable_actions (Composer *self)
{
  GActionMap *actions = g_object_get_qdata (G_OBJECT (self), page_actions_quark ());
  const Page *page = present_page (self);
  const struct
  {
    const char *name;
    gboolean is_enabled;
  } states[] = {
    { "add-text-page", composer_is_open (self) },
    { "page-update", page != NULL },
    { "page-run-on", can_run_on (self) },
    { "page-stand-still", page != NULL && page->steps->len > 0 },
    { "page-picture", page != NULL },
    { "page-picture-dialog", page != NULL },
    { "page-remove-checks", page != NULL && page->checks->len > 0 },
    { "page-duplicate", page != NULL },
    { "page-delete", page != NULL },
    { "page-move", page != NULL },
    { "lecture-undo", composer_can_undo (self, FALSE) },
    { "lecture-redo", composer_can_undo (self, TRUE) },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (states); i++)
    g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, states[i].name)),
                                 states[i].is_enabled);
}

void
page_actions_install (GActionMap *actions, Composer *composer)
{
  static const GActionEntry entries[] = {
    { "add-text-page", add_text },
    { "page-update", update_page },
    { "page-run-on", run_on },
    { "page-stand-still", stop_running_on },
    { "page-picture", set_picture, "s" },
    { "page-picture-dialog", choose_picture },
    { "page-remove-checks", remove_checks },
    { "page-duplicate", duplicate_page },
    { "page-delete", delete_page },
    { "page-move", move_page, "i" },
    { "lecture-undo", undo },
    { "lecture-redo", undo },
  };
  LessonPlayer *player = composer_get_player (composer);

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), composer);
  g_object_set_qdata (G_OBJECT (composer), page_actions_quark (), actions);
  follow (composer, "changed", enable_actions, composer);
  follow (player, "changed", enable_actions, composer);
  follow (lesson_player_get_run (player), "changed", enable_actions, composer);
  enable_actions (composer);
}
