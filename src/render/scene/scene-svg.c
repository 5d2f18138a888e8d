#include "render/scene/scene-svg.h"

#include "render/scene/label-text.h"
#include "render/scene/plotter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Far outside any panel, and still an int in tenths. */
#define FARTHEST 1e7

typedef struct
{
  Plotter base;
  GString *text;
  GString *outline; /* scratch */
  GString *filled;  /* the outline of the last element, while that has a fill and could take a stroke too */
  const Theme *theme;
} SvgWriter;

static int
in_tenths (double value)
{
  return (int) lround (fmin (fmax (value, -FARTHEST), FARTHEST) * 10);
}

/* By hand, as printf would take most of the time and follow the locale. */
static void
append_tenths (GString *text, int tenths)
{
  char digits[16], *start = digits + sizeof digits;
  int whole = abs (tenths) / 10;

  if (tenths % 10 != 0)
    {
      *--start = (char) ('0' + abs (tenths) % 10);
      *--start = '.';
    }
  do
    *--start = (char) ('0' + whole % 10);
  while ((whole /= 10) > 0);
  if (tenths < 0)
    *--start = '-';
  g_string_append_len (text, start, digits + sizeof digits - start);
}

/* Appends @pattern with the next of @numbers for each ~. */
static void
append_numbers (GString *text, const char *pattern, const double *numbers)
{
  for (; *pattern != '\0'; pattern++)
    if (*pattern == '~')
      append_tenths (text, in_tenths (*numbers++));
    else
      g_string_append_c (text, *pattern);
}

#define APPEND(text, pattern, ...) append_numbers (text, pattern, (const double[]){ __VA_ARGS__ })

void
svg_append_colour (GString *text, Colour colour)
{
  g_string_append_printf (text, "#%06x", colour_to_pixel (colour) & 0xffffff);
  if (colour.alpha < 1)
    g_string_append_printf (text, "%02x", (guint) lroundf (colour.alpha * 255));
}

static void
append_paint (GString *text, const char *name, Colour colour)
{
  g_string_append_printf (text, " %s='", name);
  svg_append_colour (text, colour);
  g_string_append_c (text, '\'');
}

/* Relative coordinates are the shorter. They are taken between rounded places, so that errors do not add up. */
static void
read_outline (SvgWriter *self)
{
  static const char commands[] = {
    [CAIRO_PATH_MOVE_TO] = 'm', [CAIRO_PATH_LINE_TO] = 'l', [CAIRO_PATH_CURVE_TO] = 'c', [CAIRO_PATH_CLOSE_PATH] = 'z'
  };
  cairo_path_t *path = cairo_copy_path (self->base.cr);
  int pen[2] = { 0, 0 }, start[2] = { 0, 0 };

  g_string_truncate (self->outline, 0);
  for (const cairo_path_data_t *part = path->data; part < path->data + path->num_data; part += part->header.length)
    {
      int end[2] = { start[0], start[1] };

      g_string_append_c (self->outline, commands[part->header.type]);
      for (int i = 1; i < part->header.length; i++)
        {
          end[0] = in_tenths (part[i].point.x);
          end[1] = in_tenths (part[i].point.y);
          for (int axis = 0; axis < 2; axis++)
            {
              if ((i > 1 || axis > 0) && end[axis] >= pen[axis])
                g_string_append_c (self->outline, ' ');
              append_tenths (self->outline, end[axis] - pen[axis]);
            }
        }
      memcpy (pen, end, sizeof pen);
      if (part->header.type == CAIRO_PATH_MOVE_TO)
        memcpy (start, end, sizeof start);
    }
  cairo_path_destroy (path);
}

static void
write_fill (Plotter *plotter, Colour colour)
{
  SvgWriter *self = (SvgWriter *) plotter;

  read_outline (self);
  g_string_assign (self->filled, self->outline->str);
  g_string_append_printf (self->text, "<path d='%s'", self->outline->str);
  append_paint (self->text, "fill", colour);
  g_string_append (self->text, "/>");
}

static void
write_stroke (Plotter *plotter, Colour colour, double width, gboolean dashed)
{
  SvgWriter *self = (SvgWriter *) plotter;

  read_outline (self);
  if (self->filled->len > 0 && g_string_equal (self->filled, self->outline))
    g_string_truncate (self->text, self->text->len - strlen ("/>"));
  else
    g_string_append_printf (self->text, "<path d='%s'", self->outline->str);
  g_string_truncate (self->filled, 0);
  append_paint (self->text, "stroke", colour);
  APPEND (self->text, " stroke-width='~'", width);
  if (dashed)
    APPEND (self->text, " stroke-dasharray='~ ~'", dash_length (width), dash_gap (width));
  g_string_append (self->text, "/>");
}

static void
write_outlines (SvgWriter *self, const Item *item)
{
  g_string_truncate (self->filled, 0);
  item_plot (item, self->theme, &self->base);
}

/* The shape is written once. It is named after its looks, so the pictures of a page cannot disagree about a name. */
static void
write_markers (SvgWriter *self, const Item *item)
{
  const Markers *markers = &item->markers;
  size_t start = self->text->len;
  Item one = *item;
  g_autofree char *shape = NULL;
  guint name;

  one.markers.points = &(Point){ 0, 0 };
  one.markers.n_points = 1;
  write_outlines (self, &one);
  shape = g_strdup (self->text->str + start);
  name = g_str_hash (shape);
  g_string_truncate (self->text, start);
  g_string_append_printf (self->text,
                          "<marker id='m%x' markerUnits='userSpaceOnUse' overflow='visible'>%s</marker>\n"
                          "<polyline style='marker:url(#m%x)' points='",
                          name, shape, name);
  for (const Point *at = markers->points; at < markers->points + markers->n_points; at++)
    if (isfinite (at->x) && isfinite (at->y))
      APPEND (self->text, "~,~ ", at->x, at->y);
  g_string_append (self->text, "'/>");
}

/* Each line is told its length, so that it fits in whatever typeface the reader's device has. */
static void
write_text (SvgWriter *self, const Item *item)
{
  g_autoptr (GArray) lines = label_get_lines (&item->label);
  double scale = item->reduction > 0 ? 1 / item->reduction : 1;
  Point corner = { item->bounds.x, item->label.upright ? box_bottom (item->bounds) : item->bounds.y };

  for (guint i = 0; i < lines->len; i++)
    {
      const LabelLine *line = &g_array_index (lines, LabelLine, i);
      g_autofree char *escaped = g_markup_escape_text (line->text, -1);

      APPEND (self->text, "<text x='~' y='~' font-size='~' textLength='~' lengthAdjust='spacingAndGlyphs'",
              corner.x + scale * line->start.x, corner.y + scale * line->start.y, scale * line->size,
              scale * line->width);
      if (item->label.upright)
        APPEND (self->text, " transform='rotate(-90 ~ ~)'", corner.x, corner.y);
      append_paint (self->text, "fill", item->label.colour);
      g_string_append_printf (self->text, "%s>%s</text>", item->label.bold ? " font-weight='bold'" : "", escaped);
    }
}

static cairo_status_t
append_png (void *png, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (png, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* The pixels get a line of their own, as they often stay while their place changes. */
static void
write_image (SvgWriter *self, const Item *item)
{
  const Image *image = &item->image;
  g_autoptr (GByteArray) png = g_byte_array_new ();
  g_autofree char *encoded = NULL;

  cairo_surface_write_to_png_stream (item->pixels, append_png, png);
  encoded = g_base64_encode (png->data, png->len);
  APPEND (self->text, "<image x='~' y='~' width='~' height='~' preserveAspectRatio='none' style='", image->box.x,
          image->box.y, image->box.width, image->box.height);
  if (image->corner > 0)
    APPEND (self->text, "clip-path:inset(0 round ~px) fill-box;", image->corner);
  g_string_append_printf (self->text, "%s' \nhref='data:image/png;base64,%s'/>",
                          image->smooth ? "" : "image-rendering:pixelated", encoded);
}

static void
write_item (SvgWriter *self, const Item *item)
{
  if (item->kind == ITEM_IMAGE)
    write_image (self, item);
  else if (item->kind == ITEM_MARKERS && item->markers.n_points > 2)
    write_markers (self, item);
  else
    write_outlines (self, item);
  if (item->kind == ITEM_LABEL)
    write_text (self, item);
  g_string_append_c (self->text, '\n');
}

/* An inner <svg> cuts off what leaves it, and needs no name as a clip path does. */
static void
change_clip (GString *text, Box from, Box to)
{
  if (from.x == to.x && from.y == to.y && from.width == to.width && from.height == to.height)
    return;
  if (from.width > 0)
    g_string_append (text, "</svg>\n");
  if (to.width > 0)
    APPEND (text, "<svg x='~' y='~' width='~' height='~' viewBox='~ ~ ~ ~' role='none'>\n", to.x, to.y, to.width,
            to.height, to.x, to.y, to.width, to.height);
}

char *
scene_to_svg (const Scene *self)
{
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  g_autoptr (GString) outline = g_string_new (NULL), filled = g_string_new (NULL);
  SvgWriter writer = {
    { cairo_create (nowhere), write_fill, write_stroke }, g_string_new (NULL), outline, filled, self->theme
  };
  g_autofree char *description = g_markup_escape_text (scene_description (self), -1);
  Box clip = { 0 };

  scene_begin_drawing (writer.base.cr, 1);
  APPEND (writer.text, "<svg viewBox='0 0 ~ ~' fill='none' stroke-linejoin='round' role='group' \n", self->width,
          self->height);
  g_string_append_printf (writer.text, "aria-label='%s'>\n", description);
  for (guint i = 0; i < self->items->len; i++)
    {
      const Item *item = &g_array_index (self->items, Item, i);

      change_clip (writer.text, clip, item->clip);
      clip = item->clip;
      write_item (&writer, item);
    }
  change_clip (writer.text, clip, (Box){ 0 });
  cairo_destroy (writer.base.cr);
  cairo_surface_destroy (nowhere);
  return g_string_free (g_string_append (writer.text, "</svg>"), FALSE);
}
