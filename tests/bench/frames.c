/* The time for one frame of all five panels at 1920 × 1080, in software and on one thread.
 *
 * A step's first frame builds the scenes and draws them, and so does every frame of a fast run. The frames of the
 * animation that follows only draw. Each figure is that of the slowest of twelve successive phases. */
#include "render/scene/scene.h"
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

static const double panel_sizes[N_PANELS][2] = {
  { 1350, 640 }, { 540, 530 }, { 540, 380 }, { 560, 270 }, { 780, 270 }
};

typedef struct
{
  double first, later;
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
  Times times = { 0, 0 };
  double start = milliseconds ();

  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      to[panel] = scene_build (panel, snapshot, view, panel_sizes[panel][0], panel_sizes[panel][1], NULL);
      scene_draw (to[panel], cr);
    }
  times.first = milliseconds () - start;
  for (int frame = 1; frame <= FRAMES_IN_STEP; frame++)
    {
      start = milliseconds ();
      for (Panel panel = 0; panel < N_PANELS; panel++)
        scene_draw_blend (from[panel], to[panel], frame / (FRAMES_IN_STEP + 1.0), cr);
      times.later = fmax (times.later, milliseconds () - start);
    }
  return times;
}

static void
time_round (Experiment *experiment, const View *view, cairo_t *cr, Times *best)
{
  Scene *from[N_PANELS] = { NULL }, *to[N_PANELS];

  for (int step = 0; step < N_STEPS; step++)
    {
      g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE, NULL);
      Times times = time_step (snapshot, view, from, to, cr);

      best[step] = (Times){ fmin (best[step].first, times.first), fmin (best[step].later, times.later) };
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
time_case (const Case *test, const View *view, cairo_t *cr)
{
  g_autoptr (Table) table = random_table (test->n_rows, test->n_inputs, test->n_classes, test->grid_width);
  g_autoptr (Settings) settings = settings_new_with ("algorithm", test->algorithm, "stop", "never", NULL);
  g_autoptr (Experiment) experiment = NULL;
  Times best[N_STEPS], slowest = { 0, 0 };

  settings_set (settings, "hidden", test->hidden);
  experiment = run_new_for_table (table, settings);
  for (int step = 0; step < N_STEPS; step++)
    best[step] = (Times){ INFINITY, INFINITY };
  for (int round = 0; round < N_ROUNDS; round++)
    {
      experiment_seek (experiment, test->start, NULL);
      time_round (experiment, view, cr, best);
    }
  for (int step = 0; step < N_STEPS; step++)
    slowest = (Times){ fmax (slowest.first, best[step].first), fmax (slowest.later, best[step].later) };
  printf ("%-28s %11.1f %11.1f %8.0f%s\n", test->name, slowest.first, slowest.later, test->target,
          fmax (slowest.first, slowest.later) < test->target ? "" : "  missed");
}

/* An argument picks the cases whose names begin with it. */
int
main (int argc, char **argv)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1920, 1080);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (View) view = view_new ();

  view->text_scale = view_text_scale (1920, 1080, FALSE);
  view->device_scale = 1;
  printf ("%-28s %11s %11s %8s\n", "milliseconds", "first frame", "animation", "target");
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    if (argc < 2 || g_str_has_prefix (cases[i].name, argv[1]))
      time_case (&cases[i], view, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return EXIT_SUCCESS;
}
