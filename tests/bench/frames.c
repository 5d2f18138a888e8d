/* The time for one frame of all five panels at 1920 × 1080, in software and on one thread.
 *
 * A step's first frame builds the scenes and draws them, and so does every frame of a fast run. The frames of the
 * animation that follows only draw. Each figure is that of the slowest of twelve successive phases.
 *
 * Then each plot as the large panel in Present, on the sets of the lessons. A frame of a drag is the preview of the
 * edit, with its mistakes counted, and the first frame of that. */
#include "render/panels/arrangement.h"
#include "render/panels/painter.h"
#include "render/scene/handle.h"
#include "runs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define N_STEPS 12
#define N_ROUNDS 3
#define FRAMES_IN_STEP 4

typedef struct
{
  const char *name, *algorithm, *hidden;
  size_t n_rows, n_inputs, n_classes, grid_width;
  Position start;
  double target; /* milliseconds */
} Case;

static const Case cases[] = {
  { "2-4-1", "backprop", "4", 4, 2, 2, 0, 6000, 16 },
  { "2-16-1", "backprop", "16", 1000, 2, 2, 0, 6000, 16 },
  { "2-16-1, 200,000 rows", "backprop", "16", 200000, 2, 2, 0, 6000, 16 },
  { "2-1, a million rows", "adaline", NULL, 1000000, 2, 2, 0, 30, 16 },
  { "2-32-32-1", "backprop", "32,32", 400, 2, 2, 0, 6000, 16 },
  { "4-16-3", "backprop", "16", 150, 4, 3, 0, 6000, 16 },
  { "13-16-3", "backprop", "16", 178, 13, 3, 0, 6000, 16 },
  { "7-19-13-5", "backprop", "19,13", 500, 7, 5, 0, 6000, 16 },
  { "64-32-10", "backprop", "32", 1797, 64, 10, 0, 6000, 16 },
  { "64-32-10, images", "backprop", "32", 1797, 64, 10, 8, 6000, 16 },
  { "784-128-10", "backprop", "128", 1000, 784, 10, 0, 30, 33 },
  { "784-128-10, images", "backprop", "128", 1000, 784, 10, 28, 30, 33 },
  { "GMDH, 2 inputs", "gmdh", NULL, 500, 2, 2, 0, 60, 16 },
  { "GMDH, 20 inputs", "gmdh", NULL, 500, 20, 0, 0, 0, 16 },
  { "GMDH, 20 inputs, layer 5", "gmdh", NULL, 500, 20, 0, 0, 1200, 16 },
};

static const struct
{
  const char *set, *algorithm;
  Position start;
} lessons[] = {
  { "and", "perceptron", 3 },  { "blobs", "adaline", 300 },    { "xor", "madaline", 0 },
  { "xor", "backprop", 3000 }, { "circle", "backprop", 9000 }, { "curve", "backprop", 9000 },
  { "hidden-law", "gmdh", 0 }, { "concrete", "gmdh", 0 },      { "letters", "hopfield", 0 },
};

typedef struct
{
  double first, later, drag;
} Times;

/* The thread's own time, so that other work on the machine does not count. */
static double
milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

/* Fills @to, which the caller frees. */
static Times
time_step (const Snapshot *snapshot, const View *view, Scene *const *from, Scene **to, cairo_t *cr)
{
  Arrangement places = arrange_panels (view, OPEN_TABLE_NONE, (Box){ 0, 0, 1904, 940 }, 8);
  Times times = { 0 };
  double start = milliseconds ();

  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      Box box = places.panels[panel];

      to[panel] = box.width > 0 ? scene_build (panel, snapshot, view, box.width, box.height, NULL) : NULL;
      if (to[panel] != NULL)
        scene_draw (to[panel], cr);
    }
  times.first = milliseconds () - start;
  for (int frame = 1; frame <= FRAMES_IN_STEP; frame++)
    {
      start = milliseconds ();
      for (Panel panel = 0; panel < N_PANELS; panel++)
        if (to[panel] != NULL)
          scene_draw_blend (from[panel], to[panel], frame / (FRAMES_IN_STEP + 1.0), cr);
      times.later = fmax (times.later, milliseconds () - start);
    }
  return times;
}

/* 0 if no panel has a handle. */
static double
time_drag (Experiment *experiment, Snapshot *snapshot, const View *view, Scene *const *scenes, cairo_t *cr)
{
  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      const Handle *handle = scenes[panel] != NULL ? scene_next_handle (scenes[panel], 0, 1) : NULL;
      if (handle == NULL)
        continue;

      double start = milliseconds ();
      g_autoptr (GArray) edits =
          scene_drag_handle (scenes[panel], handle, scene_nudge_handle (scenes[panel], handle, 0, 0),
                             scene_nudge_handle (scenes[panel], handle, 2, 1));
      g_autoptr (Snapshot) preview =
          experiment_preview (experiment, snapshot, (Edit *) (void *) edits->data, edits->len, NULL);
      double previewing = milliseconds () - start;
      Scene *dragged[N_PANELS];
      Times times = time_step (preview, view, scenes, dragged, cr);

      for (Panel other = 0; other < N_PANELS; other++)
        shared_unref (dragged[other]);
      return previewing + times.first;
    }
  return 0;
}

static void
time_round (Experiment *experiment, const View *view, cairo_t *cr, Times *best)
{
  Scene *from[N_PANELS] = { NULL }, *to[N_PANELS];

  for (int step = 0; step < N_STEPS; step++)
    {
      g_autoptr (Snapshot) plain = experiment_snapshot (experiment, 0, NULL);
      g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, scene_parts_needed (plain, view), NULL);
      Times times = time_step (snapshot, view, from, to, cr);

      best[step] = (Times){ fmin (best[step].first, times.first), fmin (best[step].later, times.later),
                            fmin (best[step].drag, time_drag (experiment, snapshot, view, to, cr)) };
      for (Panel panel = 0; panel < N_PANELS; panel++)
        {
          shared_unref (from[panel]);
          from[panel] = to[panel];
        }
      experiment_step (experiment, GRAIN_PHASE, NULL);
    }
  for (Panel panel = 0; panel < N_PANELS; panel++)
    shared_unref (from[panel]);
}

static void
time_run (const char *name, Experiment *experiment, Position start, double target, const View *view, cairo_t *cr)
{
  Times best[N_STEPS], slowest = { 0 };

  for (int step = 0; step < N_STEPS; step++)
    best[step] = (Times){ INFINITY, INFINITY, INFINITY };
  for (int round = 0; round < N_ROUNDS; round++)
    {
      experiment_seek (experiment, start, NULL);
      time_round (experiment, view, cr, best);
    }
  for (int step = 0; step < N_STEPS; step++)
    slowest = (Times){ fmax (slowest.first, best[step].first), fmax (slowest.later, best[step].later),
                       fmax (slowest.drag, best[step].drag) };
  printf ("%-40s %11.1f %11.1f %8.1f %8.0f%s\n", name, slowest.first, slowest.later, slowest.drag, target,
          fmax (fmax (slowest.first, slowest.later), slowest.drag) < target ? "" : "  missed");
}

static void
time_case (const Case *test, const View *view, cairo_t *cr)
{
  g_autoptr (Table) table = random_table (test->n_rows, test->n_inputs, test->n_classes, test->grid_width);
  g_autoptr (Settings) settings = settings_new_with ("algorithm", test->algorithm, "stop", "never", NULL);
  g_autoptr (Experiment) experiment = NULL;

  settings_set (settings, "hidden", test->hidden);
  experiment = run_new_for_table (table, settings);
  time_run (test->name, experiment, test->start, test->target, view, cr);
}

static void
time_large_plots (const char *set, const char *algorithm, Position start, cairo_t *cr)
{
  g_autoptr (Experiment) experiment = run_new (set, algorithm, NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, start + N_STEPS / 2);
  g_autoptr (View) view = view_new ();

  view->text_scale = view_text_scale (1920, 1080, TRUE);
  view->device_scale = 1;
  for (view->large = PANEL_PLOT; view->large <= PANEL_ERROR; view->large++)
    {
      g_autoptr (GPtrArray) plots = plots_list (view->large, snapshot, view);

      for (guint i = 0; i < plots->len; i++)
        {
          const Plot *plot = plots->pdata[i];
          g_autofree char *name = g_strdup_printf ("%s, %s, %s", set, algorithm, plot->name);

          view->plots[view->large] = plot->name;
          time_run (name, experiment, start, 16, view, cr);
        }
    }
}

/* An argument picks the cases whose names, or sets, begin with it. */
int
main (int argc, char **argv)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1920, 1080);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (View) view = view_new ();

  view->text_scale = view_text_scale (1920, 1080, FALSE);
  view->device_scale = 1;
  printf ("%-40s %11s %11s %8s %8s\n", "milliseconds", "first frame", "animation", "drag", "target");
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    if (argc < 2 || g_str_has_prefix (cases[i].name, argv[1]))
      time_case (&cases[i], view, cr);
  for (size_t i = 0; i < G_N_ELEMENTS (lessons); i++)
    if (argc < 2 || g_str_has_prefix (lessons[i].set, argv[1]))
      time_large_plots (lessons[i].set, lessons[i].algorithm, lessons[i].start, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return EXIT_SUCCESS;
}
