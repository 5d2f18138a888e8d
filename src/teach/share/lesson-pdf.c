#include "teach/share/lesson-pdf.h"

#include "render/panels/picture.h"
#include "render/scene/box.h"
#include "teach/lesson-walk.h"
#include "teach/share/stop-table.h"

#include <pango/pangocairo.h>

/* All in points. The stage is drawn as large as in a small window. */
#define SLIDE_WIDTH 1366
#define SLIDE_HEIGHT 768
#define COLUMN_WIDTH 340
#define MARGIN 24.0
#define PAGE_MARGIN 120.0 /* beside the text of a page that has no stage */
#define FOOTER_HEIGHT 40.0
#define FOOTER_TEXT 13.0
#define TABLE_TEXT 14.0
#define TABLE_ROW 21
#define LARGEST_TEXT 30
#define LARGEST_COLUMN_TEXT 19
#define SMALLEST_TEXT 12

typedef struct
{
  const Lesson *lesson;
  cairo_t *cr;
  Progress *progress;
  cairo_surface_t *pixels; /* of the page's picture: one surface is stored once, however many steps show it */
} SlideWriter;

static void
set_colour (cairo_t *cr, Colour colour)
{
  cairo_set_source_rgb (cr, colour.red, colour.green, colour.blue);
}

static PangoLayout *
layout_new (cairo_t *cr, double width, double size)
{
  PangoLayout *layout = pango_cairo_create_layout (cr);
  PangoFontDescription *font = pango_font_description_from_string ("DejaVu Sans,Sans");

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_width (layout, pango_units_from_double (width));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_spacing (layout, pango_units_from_double (size / 5));
  return layout;
}

static void G_GNUC_PRINTF (2, 3) append_markup (GString *markup, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append_printf (markup, "%s%s", markup->len > 0 ? "\n<span size='40%'> </span>\n" : "", text);
}

static char *
page_markup (const Lesson *lesson, size_t index)
{
  const Page *page = &lesson->pages[index];
  GString *markup = g_string_new (NULL);

  if (page->title[0] != '\0')
    append_markup (markup, "<span size='130%%' weight='bold'>%s</span>", page->title);
  if (index == 0 && lesson->summary[0] != '\0')
    append_markup (markup, "<i>%s</i>", lesson->summary);
  for (guint i = 0; i < page->paragraphs->len; i++)
    {
      const Paragraph *paragraph = &g_array_index (page->paragraphs, Paragraph, i);

      if (paragraph->kind == PARAGRAPH_QUESTION || paragraph->kind == PARAGRAPH_TASK)
        append_markup (markup, "<span weight='bold' color='#%06x'>%s</span>\n%s",
                       colour_to_pixel (theme_light.positive) & 0xffffff,
                       paragraph->kind == PARAGRAPH_QUESTION ? _ ("Predict") : _ ("Try it"), paragraph->text);
      else
        append_markup (markup, "%s", paragraph->text);
    }
  return g_string_free (markup, FALSE);
}

static double
layout_height (PangoLayout *layout)
{
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return height;
}

/* In the largest type up to @size that fits @box, or else in the smallest. */
static PangoLayout *
fit_text (cairo_t *cr, const char *markup, Box box, int size)
{
  for (;; size--)
    {
      g_autoptr (PangoLayout) layout = layout_new (cr, box.width, size);

      pango_layout_set_markup (layout, markup, -1);
      if (size <= SMALLEST_TEXT || layout_height (layout) <= box.height)
        return g_steal_pointer (&layout);
    }
}

static void
draw_footer (const SlideWriter *self, size_t page, Box column)
{
  g_autofree char *text = g_strdup_printf ("%zu / %zu · %s", page + 1, self->lesson->n_pages, self->lesson->title);
  g_autoptr (PangoLayout) layout = layout_new (self->cr, column.width, FOOTER_TEXT);

  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (layout, text, -1);
  set_colour (self->cr, theme_light.muted);
  cairo_move_to (self->cr, column.x, SLIDE_HEIGHT - (FOOTER_HEIGHT + FOOTER_TEXT) / 2);
  pango_cairo_show_layout (self->cr, layout);
}

/* Lines that do not fit @box go on to further slides. Returns the room that is left on the last. */
static Box
draw_text (const SlideWriter *self, size_t page, PangoLayout *layout, Box box)
{
  g_autoptr (PangoLayoutIter) lines = pango_layout_get_iter (layout);
  double skipped = 0;

  do
    {
      PangoRectangle line;

      pango_layout_iter_get_line_extents (lines, NULL, &line);
      if (pango_units_to_double (line.y + line.height) - skipped > box.height)
        {
          draw_footer (self, page, box);
          cairo_show_page (self->cr);
          skipped = pango_units_to_double (line.y);
        }
      set_colour (self->cr, theme_light.ink);
      cairo_move_to (self->cr, box.x + pango_units_to_double (line.x),
                     box.y + pango_units_to_double (pango_layout_iter_get_baseline (lines)) - skipped);
      pango_cairo_show_layout_line (self->cr, pango_layout_iter_get_line_readonly (lines));
    }
  while (pango_layout_iter_next_line (lines));
  box_cut_top (&box, layout_height (layout) - skipped + MARGIN / 2);
  return box;
}

static void
draw_illustration (cairo_t *cr, const Illustration *picture, cairo_surface_t *pixels, Box box)
{
  double scale = MIN (box.width / picture->width, box.height / picture->height);

  cairo_save (cr);
  cairo_translate (cr, box_centre (box).x - scale * picture->width / 2, box.y);
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, pixels, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
draw_words (const SlideWriter *self, const LessonStop *stop)
{
  const Illustration *picture = self->lesson->pages[stop->page].picture;
  double left = stop->snapshot != NULL ? MARGIN : PAGE_MARGIN, top = stop->snapshot != NULL ? MARGIN : 2 * MARGIN;
  Box column = { left, top, (stop->snapshot != NULL ? COLUMN_WIDTH : SLIDE_WIDTH) - 2 * left,
                 SLIDE_HEIGHT - top - FOOTER_HEIGHT };
  Box room = column, rest;
  g_autofree char *markup = page_markup (self->lesson, stop->page);
  g_autoptr (PangoLayout) layout = NULL;

  if (picture != NULL)
    room.height -= MIN (column.width * picture->height / picture->width, column.height / 2) + MARGIN / 2;
  layout = fit_text (self->cr, markup, room, stop->snapshot != NULL ? LARGEST_COLUMN_TEXT : LARGEST_TEXT);
  rest = draw_text (self, stop->page, layout, room);
  rest.height += column.height - room.height;
  if (picture != NULL && rest.height > 1)
    draw_illustration (self->cr, picture, self->pixels, rest);
  draw_footer (self, stop->page, column);
}

/* Returns the table's width, and draws it at the origin if @draws. */
static double
set_table (cairo_t *cr, const GPtrArray *rows, gboolean draws)
{
  g_autoptr (PangoLayout) layout = layout_new (cr, SLIDE_WIDTH, TABLE_TEXT);
  double left = 0;

  for (guint column = 0; column < g_strv_length (rows->pdata[0]); column++)
    {
      int widest = 0, width;

      for (guint row = 0; row < rows->len; row++)
        {
          pango_layout_set_text (layout, ((char **) rows->pdata[row])[column], -1);
          pango_layout_get_pixel_size (layout, &width, NULL);
          widest = MAX (widest, width);
          set_colour (cr, row == 0 ? theme_light.muted : theme_light.ink);
          cairo_move_to (cr, left, row * TABLE_ROW);
          if (draws)
            pango_cairo_show_layout (cr, layout);
        }
      left += widest + TABLE_TEXT;
    }
  return left;
}

static void
draw_stage (const SlideWriter *self, const LessonStop *stop)
{
  g_autoptr (GPtrArray) rows = stop_table_new (self->lesson->pages[stop->page].focus.table, stop->snapshot, stop->view);
  int width = SLIDE_WIDTH - COLUMN_WIDTH, height = SLIDE_HEIGHT - (rows->len > 0 ? (rows->len + 1) * TABLE_ROW : 0);

  cairo_save (self->cr);
  cairo_translate (self->cr, COLUMN_WIDTH, 0);
  picture_draw (&(Picture){ PANEL_SLIDE, width, height, stop->view }, stop->snapshot, self->cr, self->progress);
  if (rows->len > 0)
    {
      double scale = MIN ((width - MARGIN) / MAX (set_table (self->cr, rows, FALSE), 1), 1);

      cairo_translate (self->cr, MARGIN / 2, height + TABLE_ROW / 2.0);
      cairo_scale (self->cr, scale, scale);
      set_table (self->cr, rows, TRUE);
    }
  cairo_restore (self->cr);
}

static gboolean
draw_stop (const LessonStop *stop, gpointer data, GError **error)
{
  SlideWriter *self = data;
  const Illustration *picture = self->lesson->pages[stop->page].picture;

  if (stop->step == 0 && picture != NULL)
    {
      cairo_surface_destroy (self->pixels);
      self->pixels = illustration_decode (picture);
    }
  draw_words (self, stop);
  if (stop->snapshot != NULL)
    draw_stage (self, stop);
  cairo_show_page (self->cr);
  return TRUE;
}

static gboolean
draw_lesson (cairo_t *cr, gconstpointer lesson, Progress *progress, GError **error)
{
  SlideWriter writer = { lesson, cr, progress };
  gboolean is_whole = lesson_walk (lesson, draw_stop, &writer, progress, error);

  cairo_surface_destroy (writer.pixels);
  return is_whole;
}

gboolean
lesson_save_pdf (const Lesson *lesson, const char *path, Progress *progress, GError **error)
{
  return picture_save_pages (SLIDE_WIDTH, SLIDE_HEIGHT, draw_lesson, lesson, path, progress, error);
}
