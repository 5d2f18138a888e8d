#include "render/scene/label-text.h"

#include "render/scene/scene-builder.h"

#include <math.h>
#include <pango/pangocairo.h>

/* DejaVu has the subscripts, Greek and Cyrillic in one design. */
#define FONT_FAMILY "DejaVu Sans,Sans"
#define MAX_LAYOUTS 2048
#define MAX_CHARACTERS 1000

/* From a line's middle down to its baseline, for text of size 1. */
#define BASELINE_DROP 0.35

typedef struct
{
  PangoContext *context;
  GHashTable *layouts;
} LabelSetter;

static void
typesetter_free (gpointer data)
{
  LabelSetter *self = data;

  g_hash_table_unref (self->layouts);
  g_object_unref (self->context);
  g_free (self);
}

/* Without hinting, text has the same width at every scale and in every file format. */
static PangoContext *
unhinted_context_new (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  return context;
}

static LabelSetter *
typesetter_for_thread (void)
{
  static GPrivate key = G_PRIVATE_INIT (typesetter_free);
  LabelSetter *self = g_private_get (&key);

  if (self == NULL)
    {
      self = g_new (LabelSetter, 1);
      self->context = unhinted_context_new ();
      self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
      g_private_set (&key, self);
    }
  return self;
}

static double
label_size (const Label *label)
{
  return label->size == 0 ? TEXT_NORMAL : MAX (label->size, TEXT_SMALL);
}

/* Each size is a font to load, so there is one to the half unit. */
static int
half_units (const Label *label)
{
  return (int) (label_size (label) * 2);
}

static PangoLayout *
layout_new (PangoContext *context, const Label *label, int width)
{
  PangoLayout *layout = pango_layout_new (context);
  PangoFontDescription *font = pango_font_description_new ();
  g_autofree char *text = g_utf8_substring (label->text, 0, MIN (g_utf8_strlen (label->text, -1), MAX_CHARACTERS));

  pango_font_description_set_family_static (font, FONT_FAMILY);
  pango_font_description_set_weight (font, label->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size (font, half_units (label) * PANGO_SCALE / 2.0);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, g_strdelimit (text, "\n\r\t", ' '), -1);
  if (width > 0)
    {
      pango_layout_set_width (layout, width * PANGO_SCALE);
      pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
      pango_layout_set_height (layout, -MAX (label->max_lines, 1));
      /* Names often differ only at their ends. */
      pango_layout_set_ellipsize (layout, label->max_lines > 1 ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
    }
  return layout;
}

static PangoLayout *
cached_layout (const Label *label, int width)
{
  LabelSetter *typesetter = typesetter_for_thread ();
  g_autofree char *key =
      g_strdup_printf ("%d %d %d %d %s", half_units (label), label->bold, width, label->max_lines, label->text);
  PangoLayout *layout = g_hash_table_lookup (typesetter->layouts, key);

  if (layout == NULL)
    {
      if (g_hash_table_size (typesetter->layouts) >= MAX_LAYOUTS)
        g_hash_table_remove_all (typesetter->layouts);
      layout = layout_new (typesetter->context, label, width);
      g_hash_table_insert (typesetter->layouts, g_steal_pointer (&key), layout);
    }
  return layout;
}

static double
line_width (PangoLayoutLine *line)
{
  PangoRectangle logical;

  pango_layout_line_get_extents (line, NULL, &logical);
  return pango_units_to_double (logical.width);
}

static double
layout_width (PangoLayout *layout)
{
  double width = 0;

  for (GSList *line = pango_layout_get_lines_readonly (layout); line != NULL; line = line->next)
    width = fmax (width, line_width (line->data));
  return width;
}

/* It is valid until the next call. */
static PangoLayout *
label_layout (const Label *label)
{
  PangoLayout *whole = cached_layout (label, 0);

  if (label->max_width == 0 || layout_width (whole) <= label->max_width + 0.01)
    return whole;
  return cached_layout (label, MAX ((int) label->max_width, 1));
}

/* How much of the text's width lies left of its anchor. */
static double
share_on_left (Align align)
{
  return align == ALIGN_CENTRE ? 0.5 : align == ALIGN_RIGHT;
}

Box
label_measure (const Label *label)
{
  PangoLayout *layout = label_layout (label);
  double length = layout_width (layout);
  double depth = pango_layout_get_line_count (layout) * label_size (label) * TEXT_LINE;

  if (label->upright)
    return box_around (label->at, depth, length);
  return (Box){ label->at.x - share_on_left (label->align) * length, label->at.y - depth / 2, length, depth };
}

double
text_width (const char *text, double size, gboolean bold)
{
  return label_measure (&(Label){ .text = text, .size = size, .bold = bold }).width;
}

double
text_size_to_fit (const char *text, double size, gboolean bold, double width)
{
  double whole = text_width (text, size, bold);

  return whole <= width ? size : fmax (floor (2 * size * width / whole) / 2, TEXT_SMALL);
}

/* Where the baseline of line @index begins, in a label whose longest line has @length. */
static Point
line_start (const Label *label, double length, PangoLayoutLine *line, size_t index)
{
  return (Point){ share_on_left (label->align) * (length - line_width (line)),
                  label_size (label) * ((index + 0.5) * TEXT_LINE + BASELINE_DROP) };
}

void
label_show (const Label *label, Box box, cairo_t *cr)
{
  size_t index = 0;
  double length = label->upright ? box.height : box.width;

  cairo_save (cr);
  cairo_translate (cr, box.x, label->upright ? box_bottom (box) : box.y);
  if (label->upright)
    cairo_rotate (cr, -G_PI / 2);
  for (GSList *line = pango_layout_get_lines_readonly (label_layout (label)); line != NULL; line = line->next)
    {
      Point start = line_start (label, length, line->data, index++);

      cairo_move_to (cr, start.x, start.y);
      pango_cairo_show_layout_line (cr, line->data);
    }
  cairo_new_path (cr);
  cairo_restore (cr);
}

static int
compare_runs (gconstpointer a, gconstpointer b)
{
  return ((const PangoGlyphItem *) a)->item->offset - ((const PangoGlyphItem *) b)->item->offset;
}

/* A line's runs are in the order of the screen, which for Hebrew or Arabic is not that of the text. */
static char *
line_text (const PangoLayoutLine *line)
{
  g_autoptr (GSList) runs = g_slist_sort (g_slist_copy (line->runs), compare_runs);
  GString *text = g_string_new (NULL);

  for (const GSList *run = runs; run != NULL; run = run->next)
    {
      const PangoItem *item = ((const PangoGlyphItem *) run->data)->item;

      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
        g_string_append (text, "…");
      else
        g_string_append_len (text, pango_layout_get_text (line->layout) + item->offset, item->length);
    }
  return g_string_free (text, FALSE);
}

static void
label_line_clear (gpointer line)
{
  g_free (((LabelLine *) line)->text);
}

GArray *
label_get_lines (const Label *label)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (LabelLine));
  PangoLayout *layout = label_layout (label);

  g_array_set_clear_func (lines, label_line_clear);
  for (GSList *line = pango_layout_get_lines_readonly (layout); line != NULL; line = line->next)
    {
      LabelLine set = { line_text (line->data), line_start (label, layout_width (layout), line->data, lines->len),
                        line_width (line->data), half_units (label) / 2.0 };

      g_array_append_val (lines, set);
    }
  return lines;
}
