#include "app/lesson/lesson-player.h"

#include "app/run/follow.h"
#include "app/run/loads.h"
#include "teach/lesson-run.h"

/* The loading of one stop. Shared (shared.h); the worker fills in the rest and then sets `is_ready`. */
typedef struct
{
  Lesson *lesson;
  size_t index, step;
  atomic_bool is_ready;
  Setup *setup;
  Move place;
  GPtrArray *pins;
} Visit;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Visit, shared_unref)

struct _LessonPlayer
{
  GObject parent_instance;

  Stage *stage;
  Run *run;
  Lesson *lesson;
  size_t index, step;
  Visit *visit; /* being loaded */

  /* The stop's run; for a page of text alone, the one that it covers. */
  Setup *setup;
  Move place;
  guint n_edits;

  GPtrArray *pins;    /* of the last stop, whose page may be gone */
  gboolean has_stage; /* a stop has been shown, so whatever was edited since is only a trial */
  gboolean is_on_path, is_on_the_way;
  const char *table;
};

G_DEFINE_FINAL_TYPE (LessonPlayer, lesson_player, G_TYPE_OBJECT)

static void
visit_clear (Visit *self)
{
  shared_unref (self->lesson);
  shared_unref (self->setup);
  g_clear_pointer (&self->pins, g_ptr_array_unref);
}

static Experiment *
load_stop (gpointer data, Progress *progress, GError **error)
{
  Visit *visit = data;
  const Lesson *lesson = visit->lesson;
  g_autoptr (Experiment) experiment = lesson_open_stop (lesson, visit->index, visit->step, progress, error);

  if (experiment == NULL || (visit->pins = lesson_play_pins (lesson, visit->index, progress, error)) == NULL)
    return NULL;
  visit->setup = shared_ref (experiment_setup (experiment));
  visit->place = (Move){ MOVE_SEEK, .position = experiment_cursor (experiment)->position,
                         .turn = experiment_get_turn (experiment) };
  if (experiment_is_rebuilding (experiment))
    visit->place = lesson->pages[lesson->pages[visit->index].run_page].moment->place;
  visit->is_ready = TRUE;
  return g_steal_pointer (&experiment);
}

static void
open_table (LessonPlayer *self, const char *table)
{
  GActionGroup *actions = G_ACTION_GROUP (stage_get_actions (self->stage));

  if (self->table != NULL && g_strcmp0 (table, self->table) != 0)
    g_action_group_change_action_state (actions, self->table, g_variant_new_boolean (FALSE));
  if (table != NULL)
    g_action_group_change_action_state (actions, table, g_variant_new_boolean (TRUE));
  self->table = table;
}

static gboolean
is_among (GPtrArray *pins, const PinnedRun *pin)
{
  return pins != NULL && g_ptr_array_find_with_equal_func (pins, pin, pinned_run_equal, NULL);
}

/* Other pins are the user's, and stay. */
static gboolean
is_pinned_by_lesson (LessonPlayer *self, const PinnedRun *pin)
{
  for (const Page *page = self->lesson->pages; page < self->lesson->pages + self->lesson->n_pages; page++)
    if (page->moment != NULL && is_among (page->moment->on_screen.pinned, pin))
      return TRUE;
  return pin->name != NULL || is_among (self->pins, pin);
}

static void
note_pins (LessonPlayer *self, GPtrArray *pins)
{
  g_clear_pointer (&self->pins, g_ptr_array_unref);
  self->pins = pins != NULL ? g_ptr_array_ref (pins) : NULL;
}

static void
point (LessonPlayer *self, const Focus *focus, GPtrArray *pins)
{
  View *view = stage_get_view (self->stage);

  view_set_focus (view, focus);
  view->asks = FALSE;
  for (size_t i = view->n_pinned; i-- > 0;)
    if (is_pinned_by_lesson (self, view->pinned[i]))
      view_unpin (view, i);
  note_pins (self, pins);
  for (guint i = 0; pins != NULL && i < pins->len; i++)
    if (!view_pin (view, pins->pdata[i]))
      prompt_tell (self->run, "%s", _ ("No more runs can be pinned. Unpin one in Compare Runs first."));
  stage_view_changed (self->stage);
  open_table (self, focus->table);
  prompt_point_at (self->run, focus->part);
  if (focus->grain != 0)
    g_object_set (self->run, "grain", grain_name (focus->grain), NULL);
}

/* @snapshot may be NULL. */
static void
anchor (LessonPlayer *self, const Snapshot *snapshot)
{
  shared_clear (&self->visit);
  shared_clear (&self->setup);
  if (snapshot == NULL)
    return;
  self->setup = shared_ref (snapshot->setup);
  self->place = place_of (snapshot);
  self->n_edits = snapshot->edits->len;
}

static void
arrive (LessonPlayer *self)
{
  g_autoptr (Visit) visit = shared_ref (self->visit);

  if (self->lesson == NULL)
    return;
  if (visit == NULL || !visit->is_ready || visit->setup != run_get_setup (self->run))
    {
      prompt_point_at (self->run, NULL);
      return;
    }
  anchor (self, run_get_snapshot (self->run));
  self->place = visit->place;
  self->has_stage = TRUE;
  point (self, &visit->lesson->pages[visit->index].focus, visit->pins);
}

static gboolean
find_on_path (LessonPlayer *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);
  const Page *page = lesson_player_get_page (self);

  if (page == NULL)
    return FALSE;
  if (self->is_on_the_way && page->is_text_alone)
    anchor (self, snapshot);
  if (snapshot == NULL)
    return page->is_text_alone;
  return self->is_on_the_way
         || (snapshot->setup == self->setup && place_compare (place_of (snapshot), self->place) == 0
             && snapshot->edits->len == self->n_edits);
}

static void
follow_run (LessonPlayer *self)
{
  gboolean was_on_path = self->is_on_path;

  /* A page of text waits out the loads of the pages that were skipped on the way to it. */
  find_on_path (self);
  self->is_on_the_way &= !run_has_caught_up (self->run) || run_load_fraction (self->run) >= 0;
  self->is_on_path = find_on_path (self);
  if (self->is_on_path != was_on_path)
    g_signal_emit_by_name (self, "changed");
}

static void
announce (LessonPlayer *self, gboolean has_turned)
{
  self->is_on_the_way &= !run_has_caught_up (self->run);
  self->is_on_path = find_on_path (self);
  g_signal_emit_by_name (self, "changed");
  if (has_turned)
    g_signal_emit_by_name (self, "turned");
}

static void
load (LessonPlayer *self, size_t index, size_t step)
{
  self->index = index;
  self->step = step;
  if (self->lesson->pages[index].is_text_alone)
    {
      anchor (self, run_get_snapshot (self->run));
      prompt_point_at (self->run, NULL);
      if (run_is_running (self->run))
        run_pause (self->run);
    }
  else
    {
      anchor (self, NULL);
      self->visit = shared_new (Visit, visit_clear);
      self->visit->lesson = shared_ref (self->lesson);
      self->visit->index = index;
      self->visit->step = step;
      run_load (self->run, self->has_stage ? LOSES_DATA : LOSES_ALL, load_stop, shared_ref (self->visit), SHARED_UNREF);
    }
  self->is_on_the_way = TRUE;
  announce (self, TRUE);
}

/* The seek that leads there; NULL unless all the page's stops are given so. */
static const Move *
find_place (const Page *page, size_t step)
{
  for (guint i = 0; i < page->steps->len; i++)
    if (g_array_index (page->steps, PageMove, i).move->kind != MOVE_SEEK)
      return NULL;
  if (step > 0)
    return g_array_index (page->steps, PageMove, step - 1).move;
  return page->moment != NULL && page->moves->len == 0 ? &page->moment->place : NULL;
}

/* Within the run on the stage, where that is possible: it is quicker than loading it again. */
static void
go_to_step (LessonPlayer *self, size_t step)
{
  const Move *place = find_place (lesson_player_get_page (self), step);

  if (place == NULL || !self->is_on_path || !lesson_player_shows_run (self))
    {
      load (self, self->index, step);
      return;
    }
  self->step = step;
  self->place = *place;
  run_move (self->run, place);
  self->is_on_the_way = TRUE;
  announce (self, FALSE);
}

void
lesson_player_walk (LessonPlayer *self, gboolean forwards)
{
  const Page *page = lesson_player_get_page (self);

  if (page == NULL)
    return;
  if (forwards ? self->step < page->steps->len : self->step > 0)
    go_to_step (self, forwards ? self->step + 1 : self->step - 1);
  else if (forwards)
    lesson_player_turn_to (self, (gssize) self->index + 1);
  else if (self->index > 0)
    load (self, self->index - 1, page[-1].steps->len);
}

void
lesson_player_turn_to (LessonPlayer *self, gssize index)
{
  if (self->lesson != NULL && index >= 0 && (size_t) index < self->lesson->n_pages)
    load (self, index, 0);
}

void
lesson_player_come_back (LessonPlayer *self)
{
  if (lesson_player_get_page (self) != NULL)
    load (self, self->index, self->step);
}

void
lesson_player_adopt (LessonPlayer *self, const Snapshot *snapshot)
{
  const Page *page = lesson_player_get_page (self);

  anchor (self, snapshot);
  self->step = page->steps->len;
  self->table = page->focus.table;
  if (page->moment != NULL)
    {
      note_pins (self, page->moment->on_screen.pinned);
      self->has_stage = TRUE;
    }
  self->is_on_the_way = FALSE;
  announce (self, TRUE);
}

void
lesson_player_set_lesson (LessonPlayer *self, Lesson *lesson, size_t index)
{
  const Page *before = lesson_player_get_page (self), *after;
  g_autoptr (Lesson) old = self->lesson;

  if (lesson == NULL && old != NULL)
    point (self, &(Focus){ 0 }, NULL);
  if (lesson == NULL && self->has_stage)
    run_mark_saved (self->run, run_get_snapshot (self->run), LOSES_EDITS);
  self->has_stage &= lesson != NULL && lesson->n_pages > 0;
  self->lesson = shared_ref (lesson);
  self->index = lesson != NULL && lesson->n_pages > 0 ? MIN (index, lesson->n_pages - 1) : 0;
  after = lesson_player_get_page (self);
  if (before == NULL || after == NULL || before->is_text_alone != after->is_text_alone || before->run != NULL
      || before->moment != after->moment || self->step > after->steps->len)
    {
      anchor (self, after != NULL && after->is_text_alone ? run_get_snapshot (self->run) : NULL);
      self->step = 0;
      self->is_on_the_way = FALSE;
    }
  announce (self, FALSE);
}

Run *
lesson_player_get_run (LessonPlayer *self)
{
  return self->run;
}

Lesson *
lesson_player_get_lesson (LessonPlayer *self)
{
  return self->lesson;
}

const Page *
lesson_player_get_page (LessonPlayer *self)
{
  return self->lesson != NULL && self->lesson->n_pages > 0 ? &self->lesson->pages[self->index] : NULL;
}

size_t
lesson_player_get_index (LessonPlayer *self)
{
  return self->index;
}

size_t
lesson_player_get_step (LessonPlayer *self)
{
  return self->step;
}

gboolean
lesson_player_is_on_path (LessonPlayer *self)
{
  return self->is_on_path;
}

gboolean
lesson_player_shows_run (LessonPlayer *self)
{
  return self->setup != NULL && self->setup == run_get_setup (self->run)
         && !lesson_player_get_page (self)->is_text_alone;
}

gboolean
lesson_player_covers_stage (LessonPlayer *self)
{
  return self->is_on_path && lesson_player_get_page (self)->is_text_alone;
}

LessonPlayer *
lesson_player_new (Stage *stage)
{
  LessonPlayer *self = g_object_new (CHALKNET_TYPE_LESSON_PLAYER, NULL);

  self->stage = stage;
  self->run = stage_get_run (stage);
  g_signal_connect_object (self->run, "setup-changed", G_CALLBACK (arrive), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  follow (self->run, "changed", follow_run, self);
  follow (self->run, "reported", follow_run, self);
  return self;
}

static void
lesson_player_finalize (GObject *object)
{
  LessonPlayer *self = CHALKNET_LESSON_PLAYER (object);

  anchor (self, NULL);
  note_pins (self, NULL);
  shared_unref (self->lesson);
  G_OBJECT_CLASS (lesson_player_parent_class)->finalize (object);
}

static void
lesson_player_class_init (LessonPlayerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = lesson_player_finalize;
  g_signal_new ("changed", CHALKNET_TYPE_LESSON_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("turned", CHALKNET_TYPE_LESSON_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lesson_player_init (LessonPlayer *self)
{
}
