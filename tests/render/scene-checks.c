#include "scene-checks.h"

#include "experiment/experiment.h"
#include "render/panels/painter.h"
#include "render/scene/scene-content.h"

#include <math.h>
#include <string.h>

static const Item *
label_at (const Scene *scene, guint index)
{
  const Item *item = &g_array_index (scene->items, Item, index);

  return item->kind == ITEM_LABEL ? item : NULL;
}

static gboolean
shows_no_number (const char *text)
{
  return g_regex_match_simple ("\\b(nan|inf)\\b", text, G_REGEX_CASELESS, 0);
}

static char *
find_label_fault (const Scene *scene, guint index)
{
  const Item *item = label_at (scene, index);
  const char *text = item->label.text;

  if (!box_contains ((Box){ 0, 0, scene->width, scene->height }, box_inset (item->bounds, 0.5)))
    return g_strdup_printf ("\"%s\" leaves the panel", text);
  if (item->label.size != 0 && item->label.size < TEXT_SMALL)
    return g_strdup_printf ("\"%s\" is too small", text);
  if (shows_no_number (text))
    return g_strdup_printf ("\"%s\" is not a number", text);
  for (guint i = 0; i < index; i++)
    if (label_at (scene, i) != NULL && box_overlaps (box_inset (item->bounds, 0.5), label_at (scene, i)->bounds))
      return g_strdup_printf ("\"%s\" overlaps \"%s\"", text, label_at (scene, i)->label.text);
  return NULL;
}

static char *
find_fault (const Scene *scene)
{
  gboolean is_zoomed = scene->window.y > 0; /* perhaps into a gap */
  char *fault = scene->items->len < 2 && !is_zoomed ? g_strdup ("the panel is empty") : NULL;

  if (fault == NULL && (*scene_description (scene) == '\0' || g_strcmp0 (scene->title, scene_description (scene)) == 0))
    return g_strdup ("the panel has no description beyond its title");
  for (guint i = 0; fault == NULL && i < scene->items->len; i++)
    {
      Box bounds = g_array_index (scene->items, Item, i).bounds;

      if (!isfinite (bounds.x + bounds.y + bounds.width + bounds.height))
        fault = g_strdup ("an item has no finite place");
      else if (label_at (scene, i) != NULL)
        fault = find_label_fault (scene, i);
    }
  return fault;
}

/* Drawing is slow under the sanitizers, so it goes to a small surface unless the picture is wanted. */
static cairo_status_t
draw (const Scene *scene, const char *path)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, path != NULL ? (int) (scene->width * scene->scale) : 4,
                                  path != NULL ? (int) (scene->height * scene->scale) : 4);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  scene_draw_blend (scene, scene, path != NULL ? 1 : 0.5, cr);
  status = cairo_status (cr);
  if (path != NULL)
    cairo_surface_write_to_png (surface, path);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return status;
}

void
assert_scene_is_tidy (const Scene *scene, const char *what)
{
  const char *folder = g_getenv ("SCENE_FAILURES");
  g_autofree char *fault = find_fault (scene);
  g_autofree char *path = fault != NULL && folder != NULL ? g_build_filename (folder, "scene.png", NULL) : NULL;

  g_assert_cmpint (draw (scene, path), ==, CAIRO_STATUS_SUCCESS);
  if (fault != NULL)
    g_error ("%s, at %g by %g units: %s", what, scene->width, scene->height, fault);
}

void
assert_panels_are_tidy (const Snapshot *snapshot, const View *view, double width, double height, const char *what)
{
  static const Point shares[N_PANELS] = {
    { 0.69, 0.55 }, { 0.28, 0.47 }, { 0.28, 0.32 }, { 0.29, 0.24 }, { 0.39, 0.24 }
  };
  g_autoptr (View) varied = view_copy (view);

  for (Panel panel = 0; panel < N_PANELS; panel++)
    {
      g_autoptr (GPtrArray) plots = plots_list (panel, snapshot, view);

      for (guint i = 0; i < MAX (plots->len, 1); i++)
        {
          const char *name = plots->len > 0 ? ((const Plot *) plots->pdata[i])->name : panel_name (panel);
          g_autofree char *where = g_strdup_printf ("%s, %s", what, name);
          g_autoptr (Scene) scene = NULL;

          varied->plots[panel] = name;
          scene = scene_build (panel, snapshot, varied, width * shares[panel].x, height * shares[panel].y, NULL);
          assert_scene_is_tidy (scene, where);
        }
    }
}

Snapshot *
saved_model_snapshot (const Snapshot *trained)
{
  g_autoptr (Model) model = snapshot_to_model (trained, NULL, NULL);
  g_autoptr (Setup) setup = setup_new_for_model (model, NULL, NULL, NULL, NULL);
  g_autoptr (Experiment) showing = experiment_new (setup, HISTORY_KEPT);

  return experiment_snapshot (showing, SNAPSHOT_BEFORE | SNAPSHOT_HISTORY, NULL);
}

gboolean
scene_has_text (const Scene *scene, const char *text)
{
  for (guint i = 0; i < scene->items->len; i++)
    if (label_at (scene, i) != NULL && strstr (label_at (scene, i)->label.text, text) != NULL)
      return TRUE;
  return FALSE;
}
