/* A range of steps of one run as a web page. */
#include "teach/lesson-walk.h"
#include "teach/share/publish.h"
#include "teach/share/web-stage.h"

/* When the size of a step is ours to choose, the page has no more stops than this. */
#define USUAL_STEPS 100

StepRange
step_range_up_to (const Snapshot *snapshot)
{
  Position here = snapshot_cursor (snapshot)->position;

  return (StepRange){ .last = here > 0 ? here : POSITION_END };
}

/* Moves to the next stop of @range. FALSE if this one is the last. */
static gboolean
go_to_next_stop (Experiment *experiment, StepRange range, const Progress *progress)
{
  guint64 n_steps = 0;

  while (n_steps < MAX (range.every, 1) && !experiment_cursor (experiment)->finished
         && experiment_cursor (experiment)->position < range.last
         && experiment_step (experiment, range.grain, progress))
    n_steps++;
  if (experiment_cursor (experiment)->position > range.last)
    experiment_seek (experiment, range.last, progress);
  return n_steps > 0;
}

static gboolean
has_at_most (Experiment *experiment, StepRange range, size_t limit, const Progress *progress)
{
  size_t n_steps = 0;

  experiment_seek (experiment, range.first, progress);
  while (n_steps <= limit && go_to_next_stop (experiment, range, progress))
    n_steps++;
  return n_steps <= limit;
}

/* The same stretch in the smallest steps of which it has at most @limit. */
static StepRange
thin_out (Experiment *experiment, StepRange range, size_t limit, const Progress *progress)
{
  static const Grain grains[] = { GRAIN_PHASE, GRAIN_SAMPLE, GRAIN_EPOCH };
  guint64 first_epoch;

  range.every = 1;
  for (size_t i = 0; i < G_N_ELEMENTS (grains); i++)
    {
      range.grain = grains[i];
      if (has_at_most (experiment, range, limit, progress))
        return range;
    }
  experiment_seek (experiment, range.first, progress);
  first_epoch = experiment_cursor (experiment)->epochs;
  experiment_seek (experiment, range.last, progress);
  range.every = (experiment_cursor (experiment)->epochs - first_epoch) / (limit - 2) + 1;
  return range;
}

static char *
name_run (const Setup *setup)
{
  const Table *table = setup->dataset->table;

  return g_strjoin (" · ", _ (setup->type->label), table != NULL ? table->name : NULL, NULL);
}

gboolean
publish_steps (const Snapshot *snapshot, const View *view, const Focus *focus, StepRange range, const char *path,
               Progress *progress, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_new_like (snapshot, HISTORY_KEPT);
  g_autofree char *title = name_run (snapshot->setup);
  g_autoptr (WebPage) page = web_page_new (title);
  g_autoptr (WebStage) stage = web_stage_new (page, progress);
  Position end;

  if (!publish_check_name (path, FALSE, error))
    return FALSE;
  if (range.grain == 0)
    range = thin_out (experiment, range, USUAL_STEPS, progress);
  if (!has_at_most (experiment, range, MAX_PUBLISHED_STEPS, progress))
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("A web page holds at most %d steps. Choose a shorter range, larger steps, or only every so many."),
                 MAX_PUBLISHED_STEPS)
           || error_point_at (error, "to") || error_point_at (error, "grain") || error_point_at (error, "every");
  end = experiment_cursor (experiment)->position;
  experiment_seek (experiment, range.first, progress);
  web_stage_add_section (stage, "");
  do
    {
      g_autoptr (Snapshot) stop = stop_take_snapshot (experiment, view, focus, progress);
      double done = (double) (snapshot_cursor (stop)->position - range.first) / MAX (end - range.first, 1);

      if (!progress_report (progress, done, error) || !web_stage_add_stop (stage, stop, view, focus, error))
        return FALSE;
    }
  while (go_to_next_stop (experiment, range, progress));
  return web_stage_flush (stage, error) && web_page_save (page, path, error);
}
