/* The time for one frame at 1920 × 1080 in software: drawing all five panels in mid-animation, which the main thread
 * does for every frame, and building them, which a worker does once for each step. */
#include "runs.h"
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define N_STEPS 12
#define FRAMES_IN_STEP 3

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
  { "2-32-32-1", "backprop", "32,32", 400, 2, 2, 0, 6000, 16 },
  { "13-16-3", "backprop", "16", 178, 13, 3, 0, 6000, 16 },
  { "64-32-10", "backprop", "32", 1797, 64, 10, 0, 6000, 16 },
  { "64-32-10, images", "backprop", "32", 1797, 64, 10, 8, 6000, 16 },
  { "784-128-10", "backprop", "128", 1000, 784, 10, 0, 30, 33 },
  { "784-128-10, images", "backprop", "128", 1000, 784, 10, 28, 30, 33 },
  { "GMDH, 20 inputs", "gmdh", NULL, 500, 20, 0, 0, 700, 16 },
  { "2-1, a million rows", "adaline", NULL, 1000000, 2, 2, 0, 30, 16 },
};

static const double panel_sizes[N_PANELS][2] = {
  { 1350, 640 }, { 540, 530 }, { 540, 380 }, { 560, 270 }, { 780, 270 }
};

/* The thread's own time, so that other work on the machine does not count. */
static double
milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
median (double *times)
{
  qsort (times, N_STEPS, sizeof *times, compare_times);
  return times[N_STEPS / 2];
}

static void
time_step (const Snapshot *snapshot, const View *view, Scene **scenes, cairo_t *cr, double *building, double *drawing)
{
  *building = *drawing = 0;
  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      double start = milliseconds (), built;
      g_autoptr (Scene) old = scenes[panel];

      scenes[panel] = scene_build (panel, snapshot, view, panel_sizes[panel][0], panel_sizes[panel][1], NULL);
      built = milliseconds ();
      for (int frame = 1; frame <= FRAMES_IN_STEP; frame++)
        scene_draw_blend (old, scenes[panel], frame / (FRAMES_IN_STEP + 1.0), cr);
      *building += built - start;
      *drawing += (milliseconds () - built) / FRAMES_IN_STEP;
    }
}

static gboolean
time_case (const Case *test, const View *view, cairo_t *cr)
{
  g_autoptr (Table) table = random_table (test->n_rows, test->n_inputs, test->n_classes, test->grid_width);
  g_autoptr (Settings) settings = settings_new_with ("algorithm", test->algorithm, "stop", "never", NULL);
  g_autoptr (Experiment) experiment = NULL;
  Scene *scenes[N_PANELS] = { NULL };
  double building[N_STEPS], drawing[N_STEPS];

  settings_set (settings, "hidden", test->hidden);
  experiment = run_new_for_table (table, settings);
  for (int step = -1; step < N_STEPS; step++)
    {
      g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, test->start + step);

      time_step (snapshot, view, scenes, cr, &building[MAX (step, 0)], &drawing[MAX (step, 0)]);
    }
  for (Panel panel = 0; panel < N_PANELS; panel++)
    shared_unref (scenes[panel]);
  printf ("%-22s %8.1f %8.1f %8.0f\n", test->name, median (building), median (drawing), test->target);
  return median (drawing) < test->target;
}

int
main (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1920, 1080);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (View) view = view_new ();
  gboolean all_met = TRUE;

  view->text_scale = view_text_scale (1920, 1080, FALSE);
  view->device_scale = 1;
  printf ("%-22s %8s %8s %8s\n", "median ms", "build", "frame", "target");
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    all_met &= time_case (&cases[i], view, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return all_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
