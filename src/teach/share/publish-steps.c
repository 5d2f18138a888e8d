/* A range of steps of one run as a web page. */
#include "teach/lesson-walk.h"
#include "teach/share/publish.h"
#include "teach/share/web-stage.h"

/* When the size of a step is ours to choose, the page keeps to this many steps and bytes, but for a very few steps. */
#define USUAL_STEPS 100
#define USUAL_BYTES (3 << 20)
#define FEWEST_STEPS 4

typedef struct
{
  Experiment *experiment;
  const View *view;
  const Focus *focus;
  Progress *progress;
  size_t n_fitting; /* of the last attempt's stops */
} RangeWriter;

StepRange
step_range_up_to (const Snapshot *snapshot)
{
  Position here = snapshot_cursor (snapshot)->position;

  return (StepRange){ .last = here > 0 ? here : POSITION_END };
}

Position
step_range_find (const Snapshot *snapshot, Position start, Grain grain, guint64 count, const Progress *progress)
{
  g_autoptr (Experiment) experiment = experiment_new_like (snapshot, HISTORY_NONE);

  experiment_seek (experiment, start, progress);
  if (count > 0)
    move_apply (&(Move){ MOVE_STEP, grain, count }, experiment, progress, NULL);
  return experiment_cursor (experiment)->position;
}

/* A phase in which neurons still take turns is not over. */
static gboolean
is_at_end (Experiment *experiment, StepRange range)
{
  const Cursor *cursor = experiment_cursor (experiment);
  g_autoptr (Snapshot) here = NULL;

  if (!cursor->finished && cursor->position < range.last)
    return FALSE;
  here = experiment_snapshot (experiment, 0, NULL);
  return here->turn.number == 0 || here->turn.number == here->turn.count;
}

/* Moves to the next stop of @range. FALSE if this one is the last. */
static gboolean
go_to_next_stop (Experiment *experiment, StepRange range, const Progress *progress)
{
  guint64 n_steps = 0;

  while (n_steps < MAX (range.every, 1) && !is_at_end (experiment, range)
         && experiment_step (experiment, range.grain, progress))
    n_steps++;
  if (experiment_cursor (experiment)->position > range.last)
    experiment_seek (experiment, range.last, progress);
  return n_steps > 0;
}

/* It stops counting at one more than @limit. */
static size_t
count_steps (Experiment *experiment, StepRange range, size_t limit, const Progress *progress)
{
  size_t n_steps = 0;

  experiment_seek (experiment, range.first, progress);
  while (n_steps <= limit && go_to_next_stop (experiment, range, progress))
    n_steps++;
  return n_steps;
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
      if (count_steps (experiment, range, limit, progress) <= limit)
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

static WebPage *
draw_range (RangeWriter *self, StepRange range, size_t max_bytes, GError **error)
{
  g_autofree char *title = name_run (experiment_setup (self->experiment));
  g_autoptr (WebPage) page = web_page_new (title);
  g_autoptr (WebStage) stage = web_stage_new (page, max_bytes, self->progress);
  size_t n_steps = count_steps (self->experiment, range, MAX_PUBLISHED_STEPS, self->progress);
  gboolean is_whole = TRUE;

  experiment_seek (self->experiment, range.first, self->progress);
  web_stage_add_section (stage, "");
  for (size_t i = 0; is_whole && i <= n_steps; i++)
    {
      g_autoptr (Snapshot) stop = stop_take_snapshot (self->experiment, self->view, self->focus, self->progress);

      is_whole = progress_report (self->progress, (double) i / (double) (n_steps + 1), error)
                 && web_stage_add_stop (stage, stop, self->view, self->focus, error);
      go_to_next_stop (self->experiment, range, self->progress);
    }
  is_whole = is_whole && web_stage_flush (stage, error);
  self->n_fitting = web_stage_count_fitting (stage);
  return is_whole ? g_steal_pointer (&page) : NULL;
}

static WebPage *
draw_light_range (RangeWriter *self, StepRange range, GError **error)
{
  WebPage *page = NULL;

  for (size_t limit = USUAL_STEPS; page == NULL && limit > FEWEST_STEPS; limit = MIN (limit, self->n_fitting) * 7 / 8)
    page = draw_range (self, thin_out (self->experiment, range, limit, self->progress), USUAL_BYTES, NULL);
  return page
             ?: draw_range (self, thin_out (self->experiment, range, FEWEST_STEPS, self->progress), MAX_WEB_PAGE_BYTES,
                            error);
}

gboolean
publish_steps (const Snapshot *snapshot, const View *view, const Focus *focus, StepRange range, const char *path,
               Progress *progress, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_new_like (snapshot, HISTORY_KEPT);
  g_autoptr (WebPage) page = NULL;
  RangeWriter writer = { experiment, view, focus, progress };

  if (!publish_check_name (path, FALSE, error))
    return FALSE;
  if (range.grain != 0 && count_steps (experiment, range, MAX_PUBLISHED_STEPS, progress) > MAX_PUBLISHED_STEPS)
    return fail (error, CHALKNET_ERROR_USAGE,
                 _ ("A web page holds at most %d steps. Choose a shorter range, larger steps, or only every so many."),
                 MAX_PUBLISHED_STEPS)
           || error_point_at (error, "to") || error_point_at (error, "grain") || error_point_at (error, "every");
  page = range.grain != 0 ? draw_range (&writer, range, MAX_WEB_PAGE_BYTES, error)
                          : draw_light_range (&writer, range, error);
  return page != NULL && web_page_save (page, path, error);
}
