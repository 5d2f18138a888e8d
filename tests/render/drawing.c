/* Scenes as pixels and as files. */
#include "render/panels/picture.h"
#include "render/scene/scene-content.h"
#include "runs.h"

#include <glib/gstdio.h>
#include <string.h>

static guint32
pixel_at (const Scene *from, const Scene *to, double time, int x, int y)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  cairo_t *cr = cairo_create (surface);
  guint32 pixel;

  cairo_translate (cr, -x, -y);
  scene_draw_blend (from, to, time, cr);
  cairo_destroy (cr);
  memcpy (&pixel, cairo_image_surface_get_data (surface), sizeof pixel);
  cairo_surface_destroy (surface);
  return pixel & 0xffffff;
}

static Scene *
scene_with_dot (ItemId id, double x)
{
  g_autoptr (View) view = view_new ();
  SceneBuilder *builder = scene_builder_new (NULL, view, 200, 100, NULL);

  scene_add_node (builder, &(Node){ .id = id, .box = box_around ((Point){ x, 50 }, 20, 20), .fill = { 0, 0, 0, 1 } });
  return scene_builder_finish (builder);
}

static void
test_same_items_glide_and_others_fade (void)
{
  g_autoptr (Scene) left = scene_with_dot (1, 20);
  g_autoptr (Scene) right = scene_with_dot (1, 180);
  g_autoptr (Scene) other = scene_with_dot (2, 180);

  g_assert_cmphex (pixel_at (left, right, 0, 20, 50), ==, 0x000000);
  g_assert_cmphex (pixel_at (left, right, 0.5, 100, 50), ==, 0x000000);
  g_assert_cmphex (pixel_at (left, right, 0.5, 20, 50), ==, 0xffffff);
  g_assert_cmphex (pixel_at (left, right, 1, 180, 50), ==, 0x000000);
  g_assert_cmphex (pixel_at (left, other, 0.5, 100, 50), ==, 0xffffff);
  g_assert_cmpfloat_with_epsilon (pixel_at (left, other, 0.5, 20, 50) & 0xff, 127.5, 1);
  g_assert_cmpfloat_with_epsilon (pixel_at (left, other, 0.5, 180, 50) & 0xff, 127.5, 1);
}

/* A level wire at height @y, with a dot if asked, among enough other wires to be drawn ahead. */
static Scene *
scene_with_wire (double y, gboolean has_dot)
{
  g_autoptr (View) view = view_new ();
  const Colour black = { 0, 0, 0, 1 };
  SceneBuilder *builder;

  view->device_scale = 1;
  builder = scene_builder_new (NULL, view, 200, 100, NULL);
  for (int i = 0; i < 100; i++)
    scene_add_curve (builder, &(Curve){ .to = { 200, 0 }, .colour = black });
  scene_add_curve (builder, &(Curve){ 1, .from = { 0, y }, .to = { 100, y }, .colour = black, .line_width = 6 });
  if (has_dot)
    scene_add_node (builder, &(Node){ 2, .box = { 140, 40, 20, 20 }, .fill = black });
  return scene_builder_finish (builder);
}

static void
test_wires_move_before_new_items_come (void)
{
  g_autoptr (Scene) high = scene_with_wire (20, FALSE);
  g_autoptr (Scene) low = scene_with_wire (80, TRUE);

  g_assert_nonnull (low->backdrop);
  g_assert_cmphex (pixel_at (high, low, 0.35, 50, 50), ==, 0x000000);
  g_assert_cmphex (pixel_at (high, low, 0.35, 50, 80), ==, 0xffffff);
  g_assert_cmphex (pixel_at (high, low, 0.35, 150, 50), ==, 0xffffff);
  g_assert_cmphex (pixel_at (high, low, 1, 150, 50), ==, 0x000000);
  g_assert_cmphex (pixel_at (low, high, 0.35, 50, 50), ==, 0x000000);
}

/* Once AND is learned, its one true corner is blue and the opposite one orange, drawn ahead or not. */
static void
test_regions_have_their_classes_colours (void)
{
  g_autoptr (Experiment) experiment = run_new ("and", "perceptron", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, POSITION_END);
  g_autoptr (View) view = view_new ();

  for (int device_scale = 0; device_scale <= 2; device_scale++)
    {
      g_autoptr (Scene) scene = NULL;
      guint32 high, low;

      view->device_scale = device_scale;
      scene = scene_build (PANEL_PLOT, snapshot, view, 600, 600, NULL);
      high = pixel_at (NULL, scene, 1, 560, 130);
      low = pixel_at (NULL, scene, 1, 70, 510);
      g_assert_cmpuint (high & 0xff, >, (high >> 16) + 40);
      g_assert_cmpuint (low >> 16, >, (low & 0xff) + 40);
    }
}

static cairo_surface_t *
draw_panel (const Snapshot *snapshot, Panel panel, View *view, double device_scale)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 700, 400);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (Scene) scene = NULL;

  view->device_scale = device_scale;
  scene = scene_build (panel, snapshot, view, 700, 400, NULL);
  g_assert_true ((scene->backdrop != NULL) == (device_scale > 0));
  scene_draw (scene, cr);
  cairo_destroy (cr);
  return surface;
}

/* The window's quick wires and markers against Cairo's, which files get. A marker may be half a pixel off. */
static void
test_backdrop_looks_like_the_file (void)
{
  g_autoptr (Experiment) experiment = run_new ("iris", "backprop", "hidden", "12", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, 903);
  g_autoptr (View) view = view_new ();

  view->plots[PANEL_PLOT] = "regions";
  for (int turn = 0; turn < 3; turn++)
    {
      Panel panel = turn == 0 ? PANEL_PLOT : PANEL_NETWORK;
      cairo_surface_t *quick, *exact;
      size_t n_unlike = 0;

      view->zoom = turn == 2 ? 1.3 : 1;
      quick = draw_panel (snapshot, panel, view, 1);
      exact = draw_panel (snapshot, panel, view, 0);
      for (size_t i = 0; i < (size_t) 700 * 400 * 4; i++)
        n_unlike += abs (cairo_image_surface_get_data (quick)[i] - cairo_image_surface_get_data (exact)[i]) > 80;
      g_assert_cmpuint (n_unlike, <, panel == PANEL_PLOT ? 3000 : 300);
      cairo_surface_destroy (quick);
      cairo_surface_destroy (exact);
    }
}

typedef struct
{
  char *folder;
  Experiment *experiment;
  Snapshot *snapshot;
  View *view;
  Picture picture;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->folder = g_dir_make_tmp (NULL, NULL);
  self->experiment = run_new ("and", "perceptron", NULL);
  self->snapshot = run_snapshot_at (self->experiment, 3);
  self->view = view_new ();
  self->picture = (Picture){ PANEL_SLIDE, 960, 540, self->view };
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_assert_cmpint (g_rmdir (self->folder), ==, 0);
  g_free (self->folder);
  shared_unref (self->snapshot);
  experiment_free (self->experiment);
  view_free (self->view);
}

/* Counts @needle in the file, and removes the file. */
static size_t
count_and_remove (const char *path, const char *needle)
{
  g_autofree char *contents = NULL;
  size_t length, count = 0;

  g_assert_true (g_file_get_contents (path, &contents, &length, NULL));
  for (size_t at = 0; at + strlen (needle) <= length; at++)
    count += memcmp (contents + at, needle, strlen (needle)) == 0;
  g_remove (path);
  return count;
}

static void
test_each_format (Fixture *self, gconstpointer data)
{
  static const char *const formats[][2] = { { "a.png", "\x89PNG" },
                                            { "a.SVG", "viewBox=\"0 0 960 540\"" },
                                            { "a.pdf", "%PDF-" } };

  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *path = g_build_filename (self->folder, formats[i][0], NULL);

      g_assert_true (picture_save (&self->picture, self->snapshot, path, NULL, NULL));
      g_assert_cmpuint (count_and_remove (path, formats[i][1]), ==, 1);
    }
}

/* As an image of 2 × 2 pixels, a viewer would blur the four cells into each other. */
static void
test_svg_cells_stay_sharp (Fixture *self, gconstpointer data)
{
  g_autofree char *path = g_build_filename (self->folder, "cells.svg", NULL);
  g_autofree char *svg = NULL;

  self->view->plots[PANEL_PLOT] = "confusion";
  self->picture.panel = PANEL_PLOT;
  g_assert_true (picture_save (&self->picture, self->snapshot, path, NULL, NULL));
  g_assert_true (g_file_get_contents (path, &svg, NULL, NULL));
  g_assert_true (g_regex_match_simple ("<image [^>]*width=\"\\d{3,}\" height=\"\\d{3,}\"", svg, 0, 0));
  g_remove (path);
}

/* The Perceptron's sample is two phases. */
static void
test_a_page_for_each_step (Fixture *self, gconstpointer data)
{
  g_autofree char *path = g_build_filename (self->folder, "steps.pdf", NULL);
  g_autofree char *pdfinfo = g_find_program_in_path ("pdfinfo");
  g_autofree char *info = NULL;

  g_assert_true (picture_save_steps (&self->picture, self->snapshot, 2, 9, GRAIN_SAMPLE, 0, path, NULL, NULL));
  if (pdfinfo == NULL)
    g_test_skip ("pdfinfo is not installed");
  else
    {
      g_assert_true (
          g_spawn_sync (NULL, (char *[]){ pdfinfo, path, NULL }, NULL, 0, NULL, NULL, &info, NULL, NULL, NULL));
      g_assert_true (g_regex_match_simple ("^Pages: +4$", info, G_REGEX_MULTILINE, 0));
    }
  g_remove (path);
}

static void
test_failures_keep_the_old_file (Fixture *self, gconstpointer data)
{
  g_autofree char *path = g_build_filename (self->folder, "old.pdf", NULL);
  g_autofree char *unknown = g_build_filename (self->folder, "a.jpg", NULL);
  g_autoptr (Experiment) long_run = run_new ("xor", "backprop", NULL);
  g_autoptr (Snapshot) start = run_snapshot_at (long_run, 0);
  g_autoptr (GError) error = NULL;
  Progress cancelled = { TRUE };

  g_assert_true (g_file_set_contents (path, "old picture", -1, NULL));
  g_assert_false (picture_save (&self->picture, self->snapshot, path, &cancelled, &error));
  g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_CANCELLED);
  g_clear_error (&error);
  g_assert_false (picture_save_steps (&self->picture, start, 0, POSITION_END, GRAIN_PHASE, 0, path, NULL, &error));
  g_assert_error (error, CHALKNET_ERROR, CHALKNET_ERROR_USAGE);
  g_assert_false (picture_save (&self->picture, self->snapshot, unknown, NULL, NULL));
  g_assert_cmpuint (count_and_remove (path, "old picture"), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drawing/same-items-glide-and-others-fade", test_same_items_glide_and_others_fade);
  g_test_add_func ("/drawing/wires-move-before-new-items-come", test_wires_move_before_new_items_come);
  g_test_add_func ("/drawing/regions-have-their-classes-colours", test_regions_have_their_classes_colours);
  g_test_add_func ("/drawing/backdrop-looks-like-the-file", test_backdrop_looks_like_the_file);
  g_test_add ("/picture/each-format", Fixture, NULL, set_up, test_each_format, tear_down);
  g_test_add ("/picture/svg-cells-stay-sharp", Fixture, NULL, set_up, test_svg_cells_stay_sharp, tear_down);
  g_test_add ("/picture/a-page-for-each-step", Fixture, NULL, set_up, test_a_page_for_each_step, tear_down);
  g_test_add ("/picture/failures-keep-the-old-file", Fixture, NULL, set_up, test_failures_keep_the_old_file, tear_down);
  return g_test_run ();
}
