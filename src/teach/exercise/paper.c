#include "teach/exercise/paper.h"

#include <cairo-pdf.h>
#include <math.h>

#define PAGE_WIDTH 595.0
#define PAGE_HEIGHT 842.0
#define MARGIN ((PAGE_WIDTH - PAPER_TEXT_WIDTH) / 2)
#define GAP 6.0
#define CELL_PADDING 4.0
#define WIDEST_CELL 110.0
#define ROOMY_CELL_WIDTH 32.0
#define ROOMY_ROW_HEIGHT 21.0

struct Paper
{
  GByteArray *bytes;
  cairo_surface_t *surface;
  cairo_t *cr;
  PangoContext *context;
  double left, width, y;
};

static cairo_status_t
collect (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

Paper *
paper_new (const char *title)
{
  Paper *self = g_new0 (Paper, 1);

  self->bytes = g_byte_array_new ();
  self->surface = cairo_pdf_surface_create_for_stream (collect, self->bytes, PAGE_WIDTH, PAGE_HEIGHT);
  cairo_pdf_surface_set_metadata (self->surface, CAIRO_PDF_METADATA_TITLE, title);
  self->cr = cairo_create (self->surface);
  self->context = pango_cairo_create_context (self->cr);
  pango_context_set_round_glyph_positions (self->context, FALSE);
  paper_set_column (self, 0, PAPER_TEXT_WIDTH, MARGIN);
  return self;
}

void
paper_free (Paper *self)
{
  g_object_unref (self->context);
  cairo_destroy (self->cr);
  cairo_surface_destroy (self->surface);
  g_byte_array_unref (self->bytes);
  g_free (self);
}

GBytes *
paper_finish (Paper *self)
{
  cairo_surface_finish (self->surface);
  return g_bytes_new (self->bytes->data, self->bytes->len);
}

void
paper_turn_page (Paper *self)
{
  cairo_show_page (self->cr);
  self->y = MARGIN;
}

void
paper_set_column (Paper *self, double left, double width, double top)
{
  self->left = MARGIN + left;
  self->width = width;
  self->y = top;
}

double
paper_get_y (const Paper *self)
{
  return self->y;
}

static void
make_room (Paper *self, double height)
{
  if (self->y + height > PAGE_HEIGHT - MARGIN && self->y > MARGIN)
    paper_turn_page (self);
}

static PangoLayout *
lay_out (const Paper *self, const char *text, double size, gboolean is_bold, double width)
{
  PangoLayout *layout = pango_layout_new (self->context);
  PangoFontDescription *font = pango_font_description_from_string (is_bold ? "Sans Bold" : "Sans");

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_width (layout, pango_units_from_double (width));
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static double
height_of (PangoLayout *layout)
{
  int height;

  pango_layout_get_size (layout, NULL, &height);
  return pango_units_to_double (height);
}

static void
show (Paper *self, PangoLayout *layout, double x, double y)
{
  cairo_set_source_rgb (self->cr, 0, 0, 0);
  cairo_move_to (self->cr, x, y);
  pango_cairo_show_layout (self->cr, layout);
}

void
paper_add_text (Paper *self, TypeStyle style, const char *text)
{
  static const double sizes[] = { [TYPE_TITLE] = 16, [TYPE_HEADING] = 10.5, [TYPE_BODY] = 9.5, [TYPE_SMALL] = 8 };
  g_autoptr (PangoLayout) layout = lay_out (self, text, sizes[style], style <= TYPE_HEADING, self->width);

  pango_layout_set_spacing (layout, 2 * PANGO_SCALE);
  self->y += style == TYPE_HEADING ? GAP : 0;
  make_room (self, height_of (layout) + (style == TYPE_HEADING ? 3 * ROOMY_ROW_HEIGHT : 0));
  show (self, layout, self->left, self->y);
  self->y += height_of (layout) + (style == TYPE_HEADING ? GAP / 2 : GAP);
}

static void
frame (Paper *self, double x, double y, double width, double height, gboolean is_shaded)
{
  cairo_new_path (self->cr);
  cairo_rectangle (self->cr, x, y, width, height);
  cairo_set_source_rgb (self->cr, 0.92, 0.92, 0.92);
  if (is_shaded)
    cairo_fill_preserve (self->cr);
  cairo_set_source_rgb (self->cr, 0.45, 0.45, 0.45);
  cairo_set_line_width (self->cr, 0.5);
  cairo_stroke (self->cr);
}

cairo_t *
paper_add_figure (Paper *self, double height)
{
  cairo_t *cr;

  make_room (self, height);
  frame (self, self->left - 0.5, self->y - 0.5, self->width + 1, height + 1, FALSE);
  cr = cairo_create (self->surface);
  cairo_translate (cr, self->left, self->y);
  self->y += height + GAP;
  return cr;
}

static PangoLayout *
lay_out_cell (const Paper *self, const PaperTable *table, size_t row, size_t column, double width)
{
  PangoLayout *layout =
      lay_out (self, table->cells->pdata[row * table->n_columns + column], 8.5, row == 0, width - 2 * CELL_PADDING);

  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  return layout;
}

static double
measure_column (const Paper *self, const PaperTable *table, size_t column)
{
  double widest = table->is_roomy && column >= table->n_repeated ? ROOMY_CELL_WIDTH : 0;

  for (size_t row = 0; row < table->cells->len / table->n_columns; row++)
    {
      g_autoptr (PangoLayout) layout = lay_out_cell (self, table, row, column, WIDEST_CELL);
      int width;

      pango_layout_get_size (layout, &width, NULL);
      widest = fmax (widest, pango_units_to_double (width) + 2 * CELL_PADDING + 0.5);
    }
  return widest;
}

/* One part of a table: its repeated columns, then those from @first up to @end. */
typedef struct
{
  const PaperTable *table;
  const double *widths;
  size_t first, end;
  double stretch;
} TablePart;

static size_t
next_column (const TablePart *part, size_t column)
{
  return column + 1 == part->table->n_repeated ? part->first : column + 1;
}

static size_t
first_column (const TablePart *part)
{
  return part->table->n_repeated > 0 ? 0 : part->first;
}

static double
natural_width (const TablePart *part)
{
  double total = 0;

  for (size_t column = first_column (part); column < part->end; column = next_column (part, column))
    total += part->widths[column];
  return total;
}

static double
measure_row (const Paper *self, const TablePart *part, size_t row)
{
  double height = part->table->is_roomy && row > 0 ? ROOMY_ROW_HEIGHT : 0;

  for (size_t column = first_column (part); column < part->end; column = next_column (part, column))
    {
      g_autoptr (PangoLayout) layout =
          lay_out_cell (self, part->table, row, column, part->widths[column] * part->stretch);

      height = fmax (height, height_of (layout) + CELL_PADDING);
    }
  return height;
}

static void
add_part (Paper *self, const TablePart *part)
{
  size_t n_rows = part->table->cells->len / part->table->n_columns;
  double total = 0;

  for (size_t row = 0; row < n_rows; row++)
    total += measure_row (self, part, row);
  make_room (self, total);
  for (size_t row = 0; row < n_rows; row++)
    {
      double x = self->left, height = measure_row (self, part, row);

      for (size_t column = first_column (part); column < part->end; column = next_column (part, column))
        {
          double width = part->widths[column] * part->stretch;
          g_autoptr (PangoLayout) layout = lay_out_cell (self, part->table, row, column, width);

          frame (self, x, self->y, width, height, row == 0);
          if (row == 0 || part->table->is_blank == NULL || !part->table->is_blank[column])
            show (self, layout, x + CELL_PADDING, self->y + (height - height_of (layout)) / 2);
          x += width;
        }
      self->y += height;
    }
  self->y += GAP;
}

/* Takes as many columns from part->first as fit, in whole groups if any group does. */
static void
fill_part (const Paper *self, TablePart *part)
{
  const guint *groups = part->table->groups;
  size_t n_columns = part->table->n_columns;

  for (part->end = n_columns; part->end > part->first + 1 && natural_width (part) > self->width;)
    part->end--;
  for (size_t end = part->end; groups != NULL && part->end < n_columns && end > part->first; end--)
    if (groups[end] != groups[end - 1])
      {
        part->end = end;
        return;
      }
}

void
paper_add_table (Paper *self, const PaperTable *table)
{
  g_autofree double *widths = g_new (double, table->n_columns);
  TablePart part = { table, widths };

  for (size_t column = 0; column < table->n_columns; column++)
    widths[column] = measure_column (self, table, column);
  for (part.first = table->n_repeated; part.first < table->n_columns; part.first = part.end)
    {
      fill_part (self, &part);
      part.stretch = fmin (self->width / natural_width (&part), table->is_roomy ? 2 : 1.4);
      add_part (self, &part);
    }
}
