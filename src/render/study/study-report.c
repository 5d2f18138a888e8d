#include "render/study/study-report.h"

#include "render/panels/picture.h"
#include "render/scene/scene-svg.h"
#include "render/study/study-scenes.h"

#include <math.h>

/* A4, in points. The figures are laid out wider, and reduced. */
#define PAGE_WIDTH 595
#define PAGE_HEIGHT 842
#define PAGE_MARGIN 36.0
#define FIGURE_WIDTH 780.0
#define FIGURE_HEIGHT 300.0
#define FIGURE_FRAME 64.0 /* a figure's title, margins and note */

#define LINE_HEIGHT 20.0
#define VERDICT_LINES 5
#define TABLE_ROWS 48 /* on one page */

typedef struct
{
  cairo_t *cr;
  const View *view;
  double y;
} Pages;

static void
paint_opening (SceneBuilder *builder, const StudyPicture *picture)
{
  Box area = builder->area;
  Label verdict = { .text = scene_take_text (builder, study_make_verdict (picture->results)),
                    .align = ALIGN_LEFT,
                    .max_width = area.width,
                    .max_lines = VERDICT_LINES };

  scene_add_label (builder, &(Label){ .text = scene_take_text (builder, study_make_title (picture->results->study)),
                                      .at = { area.x, area.y / 2 },
                                      .align = ALIGN_LEFT,
                                      .size = TEXT_HUGE,
                                      .bold = TRUE,
                                      .max_width = area.width });
  verdict.at = (Point){ area.x, area.y + SPACE_WIDE + label_measure (&verdict).height / 2 };
  scene_add_label (builder, &verdict);
}

static void
paint_settings (SceneBuilder *builder, const StudyPicture *picture)
{
  g_autoptr (GPtrArray) rows = study_list_settings (picture->results->study);
  guint n_lines = MAX ((rows->len + 1) / 2, 1);
  double width = builder->area.width / 4;

  scene_set_title (builder, "%s", _ ("Settings"));
  for (guint i = 0; i < rows->len; i++)
    for (int side = 0; side < 2; side++)
      scene_add_label (builder, &(Label){ .text = ((char **) rows->pdata[i])[side],
                                          .at = { builder->area.x + ((i < n_lines ? 0 : 2) + side) * width,
                                                  builder->area.y + (i % n_lines + 0.5) * LINE_HEIGHT },
                                          .align = ALIGN_LEFT,
                                          .size = TEXT_FIGURE,
                                          .colour = side == 0 ? builder->theme->muted : builder->theme->ink,
                                          .max_width = width - SPACE_USUAL });
}

static void
add_figure (Pages *self, StudyPainter paint, const StudyPicture *picture, double height)
{
  double scale = (PAGE_WIDTH - 2 * PAGE_MARGIN) / FIGURE_WIDTH;
  g_autoptr (Scene) scene = study_scene_new (paint, picture, self->view, FIGURE_WIDTH, height);

  if (self->y + height * scale > PAGE_HEIGHT - PAGE_MARGIN)
    {
      cairo_show_page (self->cr);
      self->y = PAGE_MARGIN;
    }
  cairo_save (self->cr);
  cairo_translate (self->cr, PAGE_MARGIN, self->y);
  cairo_scale (self->cr, scale, scale);
  cairo_rectangle (self->cr, 0, 0, FIGURE_WIDTH, height);
  cairo_clip (self->cr);
  scene_draw (scene, self->cr);
  cairo_restore (self->cr);
  self->y += height * scale;
}

static gboolean
draw_report (cairo_t *cr, gconstpointer data, Progress *progress, GError **error)
{
  const StudyResults *results = data;
  size_t n_cells = results->study->n_cells;
  g_autoptr (View) view = view_new ();
  g_autoptr (GPtrArray) settings = study_list_settings (results->study);
  StudyPicture picture = { results, NO_CELL, NO_RUN };
  Pages pages = { cr, view, PAGE_MARGIN };

  add_figure (&pages, paint_opening, &picture, (VERDICT_LINES + 1) * LINE_HEIGHT);
  add_figure (&pages, paint_settings, &picture, FIGURE_FRAME + floor (settings->len / 2.0) * LINE_HEIGHT);
  add_figure (&pages, study_paint_curves, &picture, FIGURE_HEIGHT);
  add_figure (&pages, study_paint_heat_map, &picture, FIGURE_HEIGHT * 0.75);
  for (; picture.first_row < n_cells; picture.first_row += TABLE_ROWS)
    {
      if (!progress_report (progress, (double) picture.first_row / (double) n_cells, error))
        return FALSE;
      add_figure (&pages, study_paint_table, &picture,
                  FIGURE_FRAME + (double) (MIN (n_cells - picture.first_row, TABLE_ROWS) + 1) * LINE_HEIGHT);
    }
  if (results->best != NO_CELL)
    add_figure (&pages, study_paint_runs, &(StudyPicture){ results, results->best, NO_RUN }, FIGURE_HEIGHT * 0.75);
  cairo_show_page (cr);
  return TRUE;
}

gboolean
study_report_save_pdf (const StudyResults *results, const char *path, Progress *progress, GError **error)
{
  return picture_save_pages (PAGE_WIDTH, PAGE_HEIGHT, draw_report, results, path, progress, error);
}

static void
append_element (GString *html, const char *tag, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (html, "<%s>%s</%s>\n", tag, escaped, tag);
}

static void
append_table (GString *html, const GPtrArray *rows, gboolean has_headings)
{
  g_string_append (html, "<table>\n");
  for (guint row = 0; row < rows->len; row++)
    {
      g_string_append (html, "<tr>");
      for (char **cell = rows->pdata[row]; *cell != NULL; cell++)
        append_element (html, (has_headings ? row == 0 : cell == rows->pdata[row]) ? "th" : "td", *cell);
      g_string_append (html, "</tr>\n");
    }
  g_string_append (html, "</table>\n");
}

static void
append_figure (GString *html, StudyPainter paint, const StudyResults *results, size_t cell)
{
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) scene =
      study_scene_new (paint, &(StudyPicture){ results, cell, NO_RUN }, view, FIGURE_WIDTH, FIGURE_HEIGHT);
  g_autofree char *svg = scene_to_svg (scene);

  g_string_append_printf (html, "<div>%s</div>\n", svg);
}

gboolean
study_report_save_html (const StudyResults *results, const char *path, Progress *progress, GError **error)
{
  g_autoptr (GString) html = g_string_new (
      "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n<style>\n"
      "body { font: 15px/1.4 'DejaVu Sans', Verdana, sans-serif; max-width: 780px; margin: 2em auto; padding: 0 1em }\n"
      "table { border-collapse: collapse } svg { width: 100%; height: auto; margin-top: 1em }\n"
      "th, td { padding: .2em 1.2em .2em 0; text-align: left; border-bottom: 1px solid #ddd }\n</style>\n");
  g_autofree char *title = study_make_title (results->study), *verdict = study_make_verdict (results);
  g_autoptr (GPtrArray) settings = study_list_settings (results->study),
                        table = study_make_table (results, 0, G_MAXSIZE);

  append_element (html, "title", title);
  append_element (html, "h1", title);
  append_element (html, "p", verdict);
  append_element (html, "h2", _ ("Settings"));
  append_table (html, settings, FALSE);
  append_element (html, "h2", _ ("Results"));
  append_element (html, "p", study_explain_table (results));
  append_table (html, table, TRUE);
  append_figure (html, study_paint_curves, results, NO_CELL);
  append_figure (html, study_paint_heat_map, results, NO_CELL);
  if (results->best != NO_CELL)
    append_figure (html, study_paint_runs, results, results->best);
  return progress_report (progress, 1, error) && file_replace (path, html->str, (gssize) html->len, error);
}
