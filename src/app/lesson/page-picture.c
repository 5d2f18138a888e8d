#include "app/lesson/page-picture.h"

#include "render/panels/painter.h"
#include "render/scene/scene.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define KEPT_SIDE 1280
#define MAX_MEGAPIXELS 110

/* After this a thumbnail makes do with the saved network, without its step. */
#define REBUILD_MICROSECONDS 200000

static GdkPixbuf *
read_reduced (const char *path, GError **error)
{
  int width, height;

  if (gdk_pixbuf_get_file_info (path, &width, &height) == NULL)
    return fail (error, CHALKNET_ERROR_DATA, _ ("This is no picture that can be read. Choose a PNG or JPEG file.")),
           NULL;
  if ((double) width * height > MAX_MEGAPIXELS * 1e6)
    return fail (error, CHALKNET_ERROR_DATA,
                 _ ("The picture has %d × %d pixels, which is more than %d million. Use a smaller one."), width, height,
                 MAX_MEGAPIXELS),
           NULL;

  int side = MIN (MAX (width, height), KEPT_SIDE);
  g_autoptr (GdkPixbuf) reduced = gdk_pixbuf_new_from_file_at_scale (path, side, side, TRUE, error);
  return reduced != NULL ? gdk_pixbuf_apply_embedded_orientation (reduced) : NULL;
}

Illustration *
page_picture_read (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *stem = g_strndup (name, strcspn (name, "."));
  g_autoptr (GdkPixbuf) pixels = read_reduced (path, error);
  Illustration *picture = NULL;
  char *data;
  gsize size;

  if (pixels != NULL && gdk_pixbuf_save_to_buffer (pixels, &data, &size, "png", error, NULL))
    {
      g_autoptr (GBytes) png = g_bytes_new_take (data, size);

      picture = illustration_new (png, stem, error);
    }
  if (picture == NULL)
    g_prefix_error (error, "%s: ", name);
  return picture;
}

/* Where a scene shows the space of inputs, that alone is legible when small. Otherwise it is the whole scene. */
static cairo_rectangle_t
find_subject (const Scene *scene, const Snapshot *snapshot)
{
  g_autofree double *raw = g_new (double, snapshot->setup->dataset->pipeline->n_columns);
  cairo_rectangle_t whole = { 0 };

  scene_get_size (scene, &whole.width, &whole.height);

  double x = whole.width / 2, y = whole.height / 2, left = x, right = x, top = y, bottom = y;
  if (!scene_input_at (scene, x, y, raw))
    return whole;
  while (scene_input_at (scene, left - 2, y, raw))
    left--;
  while (scene_input_at (scene, right + 2, y, raw))
    right++;
  while (scene_input_at (scene, x, top - 2, raw))
    top--;
  while (scene_input_at (scene, x, bottom + 2, raw))
    bottom++;
  return (cairo_rectangle_t){ left, top, right - left, bottom - top };
}

static GdkTexture *
draw (const Scene *scene, cairo_rectangle_t subject)
{
  const int width = 2 * THUMBNAIL_WIDTH, height = 2 * THUMBNAIL_HEIGHT, stride = 4 * width;
  guchar *pixels = g_malloc0_n (height, stride);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32, width, height, stride);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, width / subject.width, height / subject.height);
  cairo_translate (cr, -subject.x, -subject.y);
  scene_draw (scene, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, (gsize) height * stride);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, stride);
}

GdkTexture *
page_picture_of_moment (const Moment *moment, const Theme *theme, Progress *progress)
{
  g_autoptr (Experiment) experiment = moment_open (moment, progress, NULL);
  g_autoptr (View) view = view_new ();

  if (experiment == NULL)
    return NULL;
  view->theme = theme;
  view_set_focus (view, &moment->on_screen.focus);
  for (guint i = 0; i < moment->on_screen.pinned->len; i++)
    view_pin (view, moment->on_screen.pinned->pdata[i]);
  experiment_rebuild (experiment, REBUILD_MICROSECONDS, progress);

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE | SNAPSHOT_HISTORY, progress);
  Panel panel = view->large != NO_PANEL                           ? view->large
                : plot_shown (PANEL_PLOT, snapshot, view) != NULL ? PANEL_PLOT
                                                                  : PANEL_NETWORK;
  double width = 2.5 * THUMBNAIL_WIDTH, height = 2.5 * THUMBNAIL_HEIGHT;
  g_autoptr (Scene) first = scene_build (panel, snapshot, view, width, height, progress);
  if (first == NULL)
    return NULL;

  /* Once more, at the height that gives the subject the thumbnail's shape. */
  cairo_rectangle_t subject = find_subject (first, snapshot);
  height += subject.width * THUMBNAIL_HEIGHT / THUMBNAIL_WIDTH - subject.height;
  g_autoptr (Scene) scene = scene_build (panel, snapshot, view, width, height, progress);
  return scene != NULL ? draw (scene, find_subject (scene, snapshot)) : NULL;
}
