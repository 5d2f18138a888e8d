#include "render/scene/scene.h"

#include "render/panels/painter.h"
#include "render/panels/text-panels.h"
#include "render/plots/responses.h"
#include "render/scene/handle.h"
#include "render/scene/scene-content.h"

#include <math.h>

/* In less room than this, ticks and legends keep the smallest type, so that the data has its share. */
#define ROOMY_PLOT_WIDTH 285.0
#define ROOMY_PLOT_HEIGHT 155.0
#define ROOMY_NETWORK_HEIGHT 330.0

/* A large panel's type grows, up to a limit, while this much room is left. Words need only half of it. */
#define LARGE_WIDTH 780.0
#define LARGE_HEIGHT 320.0
#define LARGE_MAGNIFICATION 1.4

static double
large_magnification (const SceneBuilder *builder, double share)
{
  double room = fmin (builder->area.width / LARGE_WIDTH, builder->area.height / LARGE_HEIGHT) / share;

  return builder->scene->is_large ? CLAMP (room, 1, LARGE_MAGNIFICATION) : 1;
}

static void
zoom_area (SceneBuilder *builder)
{
  const View *view = builder->view;
  Box *area = &builder->area;

  if (view->zoom <= 1)
    return;
  box_cut_top (&builder->scene->window, area->y);
  area->x -= view->pan_x * area->width * (view->zoom - 1);
  area->y -= view->pan_y * area->height * (view->zoom - 1);
  area->width *= view->zoom;
  area->height *= view->zoom;
}

static void
build_network (SceneBuilder *builder)
{
  scene_set_title (builder, "%s", _ ("Network"));
  if (builder->area.height >= ROOMY_NETWORK_HEIGHT)
    builder->key_size = TEXT_NORMAL;
  zoom_area (builder);
  painter_for (builder->snapshot)->build (builder);
}

/* @step as if @network were its result. */
static Snapshot *
snapshot_with_result (const Snapshot *step, Network *network)
{
  Snapshot *self = snapshot_new (step->setup);

  self->now = shared_ref (step->now);
  self->result = shared_ref (network);
  self->is_probe = step->is_probe;
  self->is_question = step->is_question;
  self->is_stand_in = step->is_stand_in;
  self->probe_level = step->probe_level;
  self->curve = g_array_ref (step->curve);
  return self;
}

static void
build_for_selection (SceneBuilder *builder, const Plot *plot)
{
  const Snapshot *step = builder->snapshot;
  const NetworkPainter *painter = painter_for (step);
  Symbol name;
  g_autoptr (Network) part = painter->single_out != NULL && plot_shows_any_result (plot)
                                 ? painter->single_out (step, builder->view->selection, &name)
                                 : NULL;
  g_autoptr (Snapshot) singled = part != NULL ? snapshot_with_result (step, part) : NULL;

  builder->snapshot = singled != NULL ? singled : step;
  plot->build (builder);
  builder->snapshot = step;
  if (part != NULL)
    /* Translators: %2$s is a plot's title. */
    scene_set_title (builder, _ ("Neuron %1$s · %2$s"), name.text, builder->scene->title);
}

static void
build_plot (SceneBuilder *builder, Panel panel)
{
  const Plot *plot = plot_shown (panel, builder->snapshot, builder->view);
  double room = fmin (builder->area.width / ROOMY_PLOT_WIDTH, builder->area.height / ROOMY_PLOT_HEIGHT);

  scene_magnify (builder, fmax (CLAMP (room, 1, TEXT_NORMAL / TEXT_SMALL), large_magnification (builder, 1)));
  if (plot == NULL)
    {
      scene_set_title (builder, "%s", _ ("Saved model"));
      scene_add_notice (builder, _ ("A saved model has no rows to plot. Apply it to a file to see its scores."));
      return;
    }
  scene_set_title (builder, "%s", _ (plot->label));
  build_for_selection (builder, plot);
}

/* The accuracy gives an undecided Perceptron the benefit of the doubt, so it serves only for very long tables. */
static size_t
count_mistakes (const Snapshot *snapshot)
{
  Samples *rows = snapshot->setup->dataset->train;
  g_autoptr (Responses) answers = NULL;
  size_t count = 0;

  if (rows_affordable (snapshot->result, 0, rows->n_rows) < rows->n_rows)
    return (size_t) round ((1 - snapshot->train.accuracy) * snapshot->train.n_rows);
  answers = responses_new (snapshot->result, rows);
  for (size_t row = 0; row < answers->rows->n_rows; row++)
    count += responses_is_mistake (answers, snapshot->result, row);
  return count;
}

/* While weights are moved by hand, and at the step where they were, the title says how well they do. */
static void
tell_mistakes (SceneBuilder *builder)
{
  const Snapshot *snapshot = builder->snapshot;
  const Scores *scores = &snapshot->train;
  const Handle *first = scene_next_handle (builder->scene, 0, 1);

  if (first == NULL || first->drag == NULL || scores->n_rows == 0
      || (snapshot->previewed == NULL && snapshot->unedited == NULL))
    return;
  builder->scene->title_is_news = TRUE;
  if (isnan (scores->accuracy))
    scene_set_title (builder, _ ("Mean squared error: %s"), number_rounded (scores->mse, 3).text);
  else
    /* Translators: how many of the training rows the network gets wrong. */
    scene_set_title (builder, _ ("Mistakes: %1$zu of %2$zu"), count_mistakes (snapshot), scores->n_rows);
  scene_describe (builder, "%s. %s", builder->scene->title, scene_description (builder->scene));
}

static View
view_with_subject (const Snapshot *snapshot, const View *view)
{
  View filled = *view;
  gboolean is_free = view->selection.kind == SELECTED_NOTHING && snapshot->turn.number == 0;
  const Plot *plot = is_free && view->plots[PANEL_PLOT] != NULL ? plot_shown (PANEL_PLOT, snapshot, view) : NULL;

  if (plot != NULL && plot->subject.kind != SELECTED_NOTHING)
    filled.selection = plot->subject;
  return filled;
}

Scene *
scene_build (Panel panel, const Snapshot *snapshot, const View *view, double width, double height,
             const Progress *progress)
{
  View filled = view_with_subject (snapshot, view);
  SceneBuilder *builder = scene_builder_new (snapshot, &filled, width, height, progress);
  g_autoptr (Scene) scene = NULL;

  builder->scene->is_large = panel == view->large;
  if (panel == PANEL_PSEUDOCODE || panel == PANEL_FORMULA)
    scene_magnify (builder, large_magnification (builder, 0.5));
  if (panel == PANEL_NETWORK)
    build_network (builder);
  else if (panel == PANEL_PSEUDOCODE)
    build_pseudocode (builder);
  else if (panel == PANEL_FORMULA)
    build_formula (builder);
  else
    build_plot (builder, panel);
  tell_mistakes (builder);
  scene = scene_builder_finish (builder);
  return progress_is_cancelled (progress) ? NULL : g_steal_pointer (&scene);
}

SnapshotParts
scene_parts_needed (const Snapshot *snapshot, const View *view)
{
  SnapshotParts parts = SNAPSHOT_BEFORE;

  for (Panel panel = PANEL_PLOT; snapshot != NULL && panel <= PANEL_ERROR; panel++)
    {
      const Plot *plot = plot_shown (panel, snapshot, view);

      if (plot != NULL)
        parts |= plot->needs;
    }
  return parts;
}

void
scene_get_size (const Scene *self, double *width, double *height)
{
  *width = round (self->width * self->scale);
  *height = round (self->height * self->scale);
}

const char *
scene_description (const Scene *self)
{
  return self->description != NULL ? self->description : "";
}
