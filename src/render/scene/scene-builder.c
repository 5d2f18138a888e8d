#include "render/scene/scene-builder.h"

#include "explain/explainer.h"
#include "render/scene/handle.h"
#include "render/scene/scene-content.h"

#include <math.h>

#define TITLE_HEIGHT 32.0

/* Halos and outlines may reach this far past an item's own extent. */
#define OVERHANG 10.0

#define LINE_POINT_PITCH 5.0

Box
panel_area (double width, double height)
{
  return (Box){ SPACE_WIDE, TITLE_HEIGHT, MAX (width - 2 * SPACE_WIDE, 1),
                MAX (height - TITLE_HEIGHT - SPACE_WIDE / 2, 1) };
}

/* Painters see only `base`, so the answers to a question are out of their reach. */
typedef struct
{
  SceneBuilder base;
  const Snapshot *step;
} WholeBuilder;

static void
item_clear (gpointer data)
{
  cairo_surface_destroy (((Item *) data)->pixels);
}

static void
scene_clear (Scene *self)
{
  g_hash_table_unref (self->by_id);
  g_array_unref (self->items);
  g_array_unref (self->targets);
  g_array_unref (self->handles);
  g_array_unref (self->taken);
  g_array_unref (self->lines);
  g_ptr_array_unref (self->blocks);
  cairo_surface_destroy (self->backdrop);
}

SceneBuilder *
scene_builder_new (const Snapshot *snapshot, const View *view, double width, double height, const Progress *progress)
{
  WholeBuilder *whole = g_new0 (WholeBuilder, 1);
  SceneBuilder *self = &whole->base;
  Scene *scene = shared_new (Scene, scene_clear);

  scene->scale = view->text_scale;
  scene->magnification = 1;
  scene->width = MAX (width, 1) / scene->scale;
  scene->height = MAX (height, 1) / scene->scale;
  scene->window = (Box){ 0, 0, scene->width, scene->height };
  scene->theme = view->theme;
  scene->items = g_array_new (FALSE, FALSE, sizeof (Item));
  g_array_set_clear_func (scene->items, item_clear);
  scene->by_id = g_hash_table_new (g_int64_hash, g_int64_equal);
  scene->targets = g_array_new (FALSE, FALSE, sizeof (Target));
  scene->handles = g_array_new (FALSE, FALSE, sizeof (Handle));
  scene->taken = g_array_new (FALSE, FALSE, sizeof (Box));
  scene->lines = g_array_new (FALSE, FALSE, sizeof (Point));
  scene->blocks = g_ptr_array_new_with_free_func (g_free);

  whole->step = snapshot;
  self->snapshot = view_pose (view, snapshot);
  self->pipeline = snapshot != NULL ? snapshot->setup->dataset->pipeline : NULL;
  self->view = view;
  self->theme = view->theme;
  self->progress = progress;
  self->area = self->visible = panel_area (scene->width, scene->height);
  self->key_size = TEXT_SMALL;
  self->scene = scene;
  return self;
}

void
scene_magnify (SceneBuilder *self, double factor)
{
  Scene *scene = self->scene;

  scene->magnification *= factor;
  scene->scale *= factor;
  scene->width /= factor;
  scene->height /= factor;
  scene->window = box_scaled (scene->window, 1 / factor);
  self->area = box_scaled (self->area, 1 / factor);
  self->visible = box_scaled (self->visible, 1 / factor);
  self->key_size = fmax (self->key_size / factor, TEXT_SMALL);
}

static gpointer
keep (SceneBuilder *self, gpointer block)
{
  g_ptr_array_add (self->scene->blocks, block);
  return block;
}

static const char *
keep_text (SceneBuilder *self, const char *text)
{
  return text != NULL ? keep (self, g_strdup (text)) : NULL;
}

#define KEEP_FORMATTED(self, format, destination)                                                                      \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    va_list arguments;                                                                                                 \
    va_start (arguments, format);                                                                                      \
    (destination) = keep (self, g_strdup_vprintf (format, arguments));                                                 \
    va_end (arguments);                                                                                                \
  }                                                                                                                    \
  G_STMT_END

void
scene_set_title (SceneBuilder *self, const char *format, ...)
{
  KEEP_FORMATTED (self, format, self->scene->title);
}

void
scene_describe (SceneBuilder *self, const char *format, ...)
{
  KEEP_FORMATTED (self, format, self->scene->description);
}

const char *
scene_printf (SceneBuilder *self, const char *format, ...)
{
  const char *text;

  KEEP_FORMATTED (self, format, text);
  return text;
}

gboolean
scene_withholds (const SceneBuilder *self, double value)
{
  return (self->snapshot->is_question || snapshot_is_midway (self->snapshot)) && isnan (value);
}

const char *
scene_answer (SceneBuilder *self, double value, const char *text)
{
  return scene_withholds (self, value) ? "?" : keep_text (self, text);
}

Explanation *
scene_explain (const SceneBuilder *self)
{
  const Explainer *explainer = explainer_for (self->snapshot);
  Selection selection = self->view->selection;
  Explanation *explanation;

  if (self->snapshot->is_question && explainer->choose_asked != NULL)
    selection = explainer->choose_asked (self->snapshot, selection);
  explanation = explanation_new_rounded (((const WholeBuilder *) self)->step, selection, self->view->decimals);
  if (self->snapshot->is_question)
    formula_hide_results (explanation->formula);
  return explanation;
}

const char *
scene_status (SceneBuilder *self)
{
  return keep (self, explain_status (((WholeBuilder *) self)->step));
}

static gboolean
is_zoomed (const SceneBuilder *self)
{
  return self->scene->window.y > 0;
}

static gboolean
is_in_sight (const SceneBuilder *self, Box bounds)
{
  return box_overlaps (box_inset (bounds, -OVERHANG), self->scene->window);
}

static void
add_item (SceneBuilder *self, Item item, Depth usual_depth)
{
  Scene *scene = self->scene;

  if (!is_in_sight (self, item.bounds))
    {
      item_clear (&item);
      return;
    }
  if (item.depth == DEPTH_USUAL)
    item.depth = usual_depth;
  if (item.kind != ITEM_LABEL)
    item.clip = scene->clip;
  if (item.kind != ITEM_LABEL && is_zoomed (self))
    item.clip = item.clip.width > 0 ? box_intersection (item.clip, scene->window) : scene->window;
  g_array_append_val (scene->items, item);
}

void
scene_add_node (SceneBuilder *self, const Node *node)
{
  add_item (self, (Item){ ITEM_NODE, node->id, node->depth, node->delay, node->box, .node = *node }, DEPTH_NODES);
}

static Box
curve_bounds (const Curve *curve)
{
  return (Box){ fmin (curve->from.x, curve->to.x), fmin (curve->from.y, curve->to.y),
                fabs (curve->to.x - curve->from.x), fabs (curve->to.y - curve->from.y) };
}

void
scene_add_curve (SceneBuilder *self, const Curve *curve)
{
  add_item (self, (Item){ ITEM_CURVE, curve->id, curve->depth, curve->delay, curve_bounds (curve), .curve = *curve },
            DEPTH_WIRES);
}

void
scene_add_path (SceneBuilder *self, const Path *path)
{
  Item item = { ITEM_PATH, path->id, path->depth, .bounds = self->scene->window, .path = *path };

  item.path.points = keep (self, g_memdup2 (path->points, path->n_points * sizeof (Point)));
  add_item (self, item, DEPTH_NODES);
}

void
scene_add_markers (SceneBuilder *self, const Markers *markers)
{
  Item item = { ITEM_MARKERS, 0, markers->depth, .bounds = self->scene->window, .markers = *markers };

  item.markers.points = keep (self, g_memdup2 (markers->points, markers->n_points * sizeof (Point)));
  add_item (self, item, DEPTH_WIRES);
}

void
scene_add_image (SceneBuilder *self, const Image *image)
{
  Item item = { ITEM_IMAGE, image->id, image->depth, image->delay, image->box, .image = *image };
  guint32 *pixels;

  if (image->n_columns == 0 || image->n_rows == 0 || image->box.width <= 0 || image->box.height <= 0)
    return;
  item.image.cells = NULL;
  item.pixels = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) image->n_columns, (int) image->n_rows);
  pixels = (guint32 *) cairo_image_surface_get_data (item.pixels);
  for (size_t i = 0; pixels != NULL && i < image->n_columns * image->n_rows; i++)
    pixels[i] = colour_to_pixel (image->cells[i]);
  cairo_surface_mark_dirty (item.pixels);
  add_item (self, item, DEPTH_BACK);
}

static gboolean
is_free (const Scene *scene, Box box)
{
  for (guint i = 0; i < scene->taken->len; i++)
    if (box_overlaps (box_inset (box, 0.01), g_array_index (scene->taken, Box, i)))
      return FALSE;
  return TRUE;
}

Box
scene_add_label (SceneBuilder *self, const Label *label)
{
  const Box nothing = { label->at.x, label->at.y, 0, 0 };
  Item item = { ITEM_LABEL, label->id, DEPTH_TEXT, label->delay, .label = *label };

  if (label->text == NULL || label->text[0] == '\0' || label->max_width < 0)
    return nothing;
  item.bounds = label_measure (label);
  if ((label->optional || is_zoomed (self)) && !box_contains (self->scene->window, item.bounds))
    return nothing;
  if (label->optional && !is_free (self->scene, item.bounds))
    return nothing;
  item.label.text = keep_text (self, label->text);
  if (label->colour.alpha == 0)
    item.label.colour = self->theme->ink;
  scene_reserve (self, item.bounds);
  add_item (self, item, DEPTH_TEXT);
  return item.bounds;
}

static size_t
count_line_points (const Scene *scene, Box box)
{
  size_t count = 0;

  for (guint i = 0; i < scene->lines->len; i++)
    count += box_has_point (box, g_array_index (scene->lines, Point, i));
  return count;
}

void
scene_add_label_near (SceneBuilder *self, Label label, Point point, Box bounds)
{
  static const Point sides[] = { { 0, -1 }, { 1, -1 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 }, { -1, -1 } };
  Box size = label_measure (&label);
  size_t fewest = G_MAXSIZE;

  label.align = ALIGN_CENTRE;
  for (int gap = 11; gap < 40 && fewest > 0; gap += 13)
    for (size_t i = 0; i < G_N_ELEMENTS (sides); i++)
      {
        Point at = { point.x + sides[i].x * (size.width / 2 + gap), point.y + sides[i].y * (size.height / 2 + gap) };
        Box box;
        size_t n_crossed;

        if (sides[i].y != 0)
          at.x = fmin (fmax (at.x, bounds.x + size.width / 2 + 3), box_right (bounds) - size.width / 2);
        box = box_around (at, size.width, size.height);
        n_crossed = count_line_points (self->scene, box_inset (box, -3));
        if (n_crossed < fewest && box_contains (box_inset (bounds, -SPACE_HAIR), box)
            && is_free (self->scene, (Box){ box.x - SPACE_TEXT, box.y, box.width + 2 * SPACE_TEXT, box.height }))
          {
            fewest = n_crossed;
            label.at = at;
          }
      }
  if (fewest < G_MAXSIZE)
    scene_add_label (self, &label);
}

void
scene_add_notice (SceneBuilder *self, const char *text)
{
  scene_describe (self, "%s", text);
  scene_add_label (self, &(Label){ .text = text,
                                   .at = box_centre (self->visible),
                                   .size = self->key_size + 2,
                                   .colour = self->theme->muted,
                                   .plate = self->theme->paper,
                                   .optional = is_zoomed (self),
                                   .max_width = MIN (self->visible.width - SPACE_USUAL, 420),
                                   .max_lines = (int) (self->visible.height / ((self->key_size + 2) * TEXT_LINE)) });
}

void
scene_reserve (SceneBuilder *self, Box box)
{
  if (is_in_sight (self, box))
    g_array_append_val (self->scene->taken, box);
}

void
scene_reserve_line (SceneBuilder *self, const Point *points, size_t n_points)
{
  for (size_t i = 1; i < n_points; i++)
    {
      Point from = points[i - 1], to = points[i];
      int n_parts = (int) fmin (hypot (to.x - from.x, to.y - from.y) / LINE_POINT_PITCH + 1, 200);

      for (int part = 0; part < n_parts; part++)
        g_array_append_vals (
            self->scene->lines,
            &(Point){ from.x + (to.x - from.x) * part / n_parts, from.y + (to.y - from.y) * part / n_parts }, 1);
    }
}

void
scene_clip (SceneBuilder *self, const Box *box)
{
  self->scene->clip = box != NULL ? *box : (Box){ 0 };
}

static void
add_target (SceneBuilder *self, Target target)
{
  target.hit.tip = keep_text (self, target.hit.tip);
  g_array_append_val (self->scene->targets, target);
}

void
scene_add_target (SceneBuilder *self, Box box, Hit hit)
{
  add_target (self, (Target){ TARGET_BOX, hit, box });
}

void
scene_add_curve_target (SceneBuilder *self, const Curve *curve, Hit hit)
{
  add_target (self, (Target){ TARGET_CURVE, hit, curve_bounds (curve), *curve });
}

void
scene_add_matrix_target (SceneBuilder *self, Box box, int layer, size_t n_units, size_t n_inputs)
{
  Hit hit = { HIT_SELECTION, .selection = { SELECTED_EDGE, layer } };

  add_target (self, (Target){ TARGET_MATRIX, hit, box, .n_rows = n_units, .n_columns = n_inputs });
}

void
scene_set_input_plane (SceneBuilder *builder, const Axes *axes, const double *base_row, const int columns[2])
{
  size_t n_columns = builder->pipeline->n_columns;

  builder->scene->plane = (InputPlane){
    *axes, n_columns, keep (builder, g_memdup2 (base_row, n_columns * sizeof (double))), { columns[0], columns[1] }
  };
}

static void
add_title (SceneBuilder *self)
{
  Scene *scene = self->scene;
  const View *view = self->view;
  Item item = { ITEM_LABEL, .depth = DEPTH_TEXT, .reduction = scene->magnification };

  if (scene->title == NULL)
    return;
  item.label = (Label){
    .text = scene->title,
    .at = { SPACE_WIDE, TITLE_HEIGHT / 2 + 1 },
    .align = ALIGN_LEFT,
    .bold = TRUE,
    .size = scene->is_large ? TEXT_LARGE : TEXT_NORMAL,
    .colour = scene->is_large || scene->title_is_news ? self->theme->ink : self->theme->muted,
    .plate = scene->title_is_news ? self->theme->highlight : (Colour){ 0 },
    .max_width = fmax (scene->width * scene->magnification - 2 * SPACE_WIDE - view->corner_width / view->text_scale, 1)
  };
  if (text_width (scene->title, item.label.size, TRUE) > item.label.max_width)
    item.label.size = TEXT_NORMAL;
  if (text_width (scene->title, TEXT_NORMAL, TRUE) > item.label.max_width)
    {
      item.label.size = TEXT_SMALL;
      item.label.max_lines = 2;
    }
  item.bounds = box_scaled (label_measure (&item.label), 1 / item.reduction);
  g_array_append_val (scene->items, item);
}

static int
compare_depths (gconstpointer a, gconstpointer b)
{
  return (int) ((const Item *) a)->depth - (int) ((const Item *) b)->depth;
}

Scene *
scene_builder_finish (SceneBuilder *self)
{
  Scene *scene = self->scene;

  add_title (self);
  g_array_sort (scene->items, compare_depths);
  for (guint i = 0; i < scene->items->len; i++)
    {
      Item *item = &g_array_index (scene->items, Item, i);

      if (item->id != 0)
        g_hash_table_insert (scene->by_id, &item->id, item);
    }
  if (self->view->device_scale > 0 && !progress_is_cancelled (self->progress))
    scene_draw_ahead (scene, self->view->device_scale);
  shared_unref ((Snapshot *) self->snapshot);
  g_free (self);
  return scene;
}
