#include "teach/lesson-walk.h"

#include "render/scene/scene.h"
#include "teach/lesson-run.h"

size_t
lesson_count_stops (const Lesson *self)
{
  size_t count = self->n_pages;

  for (size_t i = 0; i < self->n_pages; i++)
    count += self->pages[i].steps->len;
  return count;
}

Snapshot *
stop_take_snapshot (Experiment *experiment, const View *view, const Focus *focus, const Progress *progress)
{
  g_autoptr (Snapshot) plain = experiment_snapshot (experiment, SNAPSHOT_BEFORE, progress);
  SnapshotParts for_table = focus->table != NULL ? SNAPSHOT_RECENT | SNAPSHOT_SCORES : 0;
  Selection watched = view->selection;

  if (watched.kind == SELECTED_NOTHING || watched.layer < 0)
    watched = (Selection){ 0 };
  experiment_watch (experiment, watched.layer, watched.unit);
  return experiment_snapshot (experiment, for_table | scene_parts_needed (plain, view), progress);
}

static gboolean
walk_page (const Lesson *self, size_t index, StopVisitor visit, gpointer data, Progress *progress, GError **error)
{
  const Page *page = &self->pages[index];
  g_autoptr (View) view = view_new ();

  if (page->is_text_alone)
    return visit (&(LessonStop){ index, .view = view }, data, error);

  g_autoptr (Experiment) experiment = lesson_play (self, index, progress, error);
  g_autoptr (GPtrArray) pins = experiment != NULL ? lesson_play_pins (self, index, progress, error) : NULL;
  if (pins == NULL)
    return FALSE;
  view_set_focus (view, &page->focus);
  for (guint i = 0; i < pins->len; i++)
    view_pin (view, pins->pdata[i]);
  for (size_t step = 0; step <= page->steps->len; step++)
    {
      if (step > 0
          && !lesson_apply (self, &g_array_index (page->steps, PageMove, step - 1), experiment, progress, error))
        return FALSE;

      g_autoptr (Snapshot) snapshot = stop_take_snapshot (experiment, view, &page->focus, progress);
      if (!progress_report (progress, (double) index / (double) self->n_pages, error)
          || !visit (&(LessonStop){ index, step, snapshot, view }, data, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lesson_walk (const Lesson *self, StopVisitor visit, gpointer data, Progress *progress, GError **error)
{
  for (size_t i = 0; i < self->n_pages; i++)
    if (!walk_page (self, i, visit, data, progress, error))
      return FALSE;
  return TRUE;
}
