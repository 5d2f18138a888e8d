/* Painting a Picture: one panel, or all of them arranged as in the window. */
#include "explain/explanation.h"
#include "render/panels/arrangement.h"
#include "render/panels/picture.h"
#include "render/scene/scene-content.h"

#include <math.h>

/* @box is in units. Its edges are moved to whole pixels, so that lines stay sharp. */
static Box
in_pixels (Box box, double scale)
{
  return (Box){ round (box.x * scale), round (box.y * scale), round (box.width * scale), round (box.height * scale) };
}

static gboolean
draw_panel (Panel panel, const Snapshot *snapshot, const View *view, Box box, double corner, cairo_t *cr,
            const Progress *progress)
{
  g_autoptr (Scene) scene = scene_build (panel, snapshot, view, box.width, box.height, progress);

  if (scene == NULL)
    return FALSE;
  cairo_save (cr);
  trace_rounded (cr, box, corner);
  cairo_clip (cr);
  cairo_translate (cr, box.x, box.y);
  scene_draw (scene, cr);
  cairo_restore (cr);
  return TRUE;
}

static char *
footer_text (SceneBuilder *builder)
{
  const Setup *setup = builder->snapshot->setup;
  g_autofree char *stop = explain_stop (builder->snapshot, NULL);
  GString *text = g_string_new (_ (setup->type->label));

  if (setup->dataset->table != NULL)
    g_string_append_printf (text, " · %s", setup->dataset->table->name);
  g_string_append_printf (text, " · %s", stop != NULL ? stop : scene_status (builder));
  return g_string_free (text, FALSE);
}

/* Paints the background too, and returns the room above the footer. */
static Box
draw_footer (const Picture *self, const Snapshot *snapshot, const View *view, cairo_t *cr)
{
  SceneBuilder *builder = scene_builder_new (snapshot, view, self->width, self->height, NULL);
  Box area = builder->scene->window, footer;
  g_autofree char *text = footer_text (builder);
  Label label = { .text = text, .align = ALIGN_LEFT, .max_width = area.width - 4 * SPACE_USUAL, .max_lines = 2 };
  g_autoptr (Scene) scene = NULL;

  scene_add_node (builder, &(Node){ .shape = SHAPE_BOX, .box = area, .fill = view->theme->window });
  footer = box_cut_bottom (&area, label_measure (&label).height + SPACE_USUAL);
  label.at = (Point){ 2 * SPACE_USUAL, box_centre (footer).y - SPACE_USUAL / 2 };
  scene_add_label (builder, &label);
  scene = scene_builder_finish (builder);
  scene_draw (scene, cr);
  return box_inset (area, SPACE_USUAL);
}

double
picture_text_scale (const Picture *self, gboolean presenting)
{
  double share = self->panel == PANEL_SLIDE ? 1 : self->panel == PANEL_NETWORK ? 0.7 : 0.5;

  return view_text_scale (self->width / share, self->height / share, presenting);
}

gboolean
picture_draw (const Picture *self, const Snapshot *snapshot, cairo_t *cr, const Progress *progress)
{
  View view = *self->view;
  Arrangement arrangement;
  double gap = round (SPACE_USUAL * view.text_scale);

  view.device_scale = view.corner_width = 0;
  view.grasped = 0;
  if (self->panel != PANEL_SLIDE)
    return draw_panel (self->panel, snapshot, &view, (Box){ 0, 0, self->width, self->height }, 0, cr, progress);
  arrangement = arrange_panels (&view, OPEN_TABLE_NONE,
                                in_pixels (draw_footer (self, snapshot, &view, cr), view.text_scale), gap);
  for (Panel panel = 0; panel < N_PANELS; panel++)
    if (arrangement.panels[panel].width > 0
        && !draw_panel (panel, snapshot, &view, arrangement.panels[panel], gap, cr, progress))
      return FALSE;
  return TRUE;
}
