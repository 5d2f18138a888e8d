#include "app/data/import-column.h"

#include "app/widgets/widgets.h"
#include "core/number-text.h"
#include "dataset/sniff/date-text.h"
#include "dataset/table/notes.h"

#include <math.h>

#define N_FIRST_ROWS 14
#define CELL_DIGITS 9
#define RANGE_DIGITS 4
#define WHOLE_NAME_LENGTH 22
#define WIDEST_BAR 22.0

struct _ImportColumn
{
  GtkBox parent_instance;

  size_t index;
  ColumnSummary summary;
  gboolean is_showing;

  GtkWidget *histogram;
  GtkLabel *name_label, *type_label, *missing_label, *range_label, *reason_label, *cells_label;
  GtkDropDown *role;
};

G_DEFINE_FINAL_TYPE (ImportColumn, import_column, GTK_TYPE_BOX)

static void
draw_histogram (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const ColumnSummary *summary = &CHALKNET_IMPORT_COLUMN (data)->summary;
  double pitch = MIN (WIDEST_BAR, (double) width / (double) MAX (summary->n_bins, 1));
  size_t most = 1;
  GdkRGBA colour;

  for (size_t i = 0; i < summary->n_bins; i++)
    most = MAX (most, summary->bins[i]);
  for (size_t i = 0; i < summary->n_bins; i++)
    {
      double bar = ceil ((height - 1) * (double) summary->bins[i] / (double) most);
      double left = round (pitch * (double) i);

      cairo_rectangle (cr, left, height - 1 - bar, round (pitch * (double) (i + 1)) - left - 1, bar);
    }
  cairo_rectangle (cr, 0, height - 1, width, 1);
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &colour);
  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_fill (cr);
}

static char *
value_for_people (const Column *column, double value, int digits)
{
  return column->type == COLUMN_DATE ? date_text (value) : g_strdup (number_rounded (value, digits).text);
}

static char *
describe_range (const Column *column, const ColumnSummary *summary)
{
  if (column->type == COLUMN_TEXT)
    return g_strdup_printf (ngettext ("%zu value", "%zu values", summary->n_values), summary->n_values);
  if (isnan (summary->low))
    return g_strdup ("—");

  int digits = summary->is_whole ? CELL_DIGITS : RANGE_DIGITS;
  g_autofree char *low = value_for_people (column, summary->low, digits);
  g_autofree char *high = value_for_people (column, summary->high, digits);
  return summary->low < summary->high ? g_strdup_printf ("%s … %s", low, high) : g_strdup (low);
}

static char *
describe_missing (size_t n_missing)
{
  /* Translators: how many of a column's cells are empty. Room is short. */
  return g_strdup_printf (ngettext ("%zu missing", "%zu missing", n_missing), n_missing);
}

static char *
list_first_cells (const Column *column, size_t n_rows)
{
  GString *lines = g_string_new (NULL);

  for (size_t row = 0; row < MIN (n_rows, N_FIRST_ROWS); row++)
    {
      g_autofree char *text = column_is_missing (column, row) ? g_strdup ("—")
                              : column->type == COLUMN_TEXT
                                  ? excerpt (column->labels[column->codes[row]], -1)
                                  : value_for_people (column, column->numbers[row], CELL_DIGITS);

      g_string_append_printf (lines, "%s%s", row > 0 ? "\n" : "", text);
    }
  return g_string_free (lines, FALSE);
}

static void
take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

static void
name_controls (ImportColumn *self, const char *name)
{
  /* Translators: a column's name. Only screen readers say this. */
  g_autofree char *role = g_strdup_printf (_ ("Role of “%s”"), name);
  /* Translators: a column's name. Only screen readers say this. */
  g_autofree char *histogram = g_strdup_printf (_ ("Histogram of “%s”"), name);

  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name_label), name);
  widget_set_accessible_name (GTK_WIDGET (self->role), role);
  widget_set_accessible_name (gtk_widget_get_first_child (GTK_WIDGET (self->role)), role);
  widget_set_accessible_name (self->histogram, histogram);
}

void
import_column_show (ImportColumn *self, const Roles *roles, size_t index)
{
  const Column *column = &roles->table->columns[index];
  const ColumnRole *cast = &roles->columns[index];

  self->index = index;
  self->summary = cast->summary;
  take_text (self->name_label, excerpt (column->name, -1));
  gtk_label_set_ellipsize (self->name_label, g_utf8_strlen (column->name, -1) > WHOLE_NAME_LENGTH
                                                 ? PANGO_ELLIPSIZE_END
                                                 : PANGO_ELLIPSIZE_NONE);
  gtk_label_set_text (self->type_label, column_type_label (column->type));
  take_text (self->missing_label, describe_missing (cast->summary.n_missing));
  gtk_widget_set_visible (GTK_WIDGET (self->missing_label), cast->summary.n_missing > 0);
  take_text (self->range_label, describe_range (column, &cast->summary));
  take_text (self->cells_label, list_first_cells (column, roles->table->n_rows));
  gtk_label_set_text (self->reason_label, cast->reason ?: "");
  gtk_widget_set_visible (GTK_WIDGET (self->reason_label), cast->reason != NULL);
  gtk_label_set_xalign (self->cells_label, column->type == COLUMN_NUMBER);
  gtk_label_set_justify (self->cells_label, column->type == COLUMN_NUMBER ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
  gtk_widget_queue_draw (self->histogram);
  name_controls (self, column->name);

  for (Role role = ROLE_INPUT; role <= ROLE_IGNORED; role++)
    widget_set_css_class (GTK_WIDGET (self), role_name (role), role == cast->role);
  widget_set_css_class (GTK_WIDGET (self), "faulty", column->problem != NULL && roles->problem != NULL);
  self->is_showing = TRUE;
  gtk_drop_down_set_selected (self->role, cast->role);
  self->is_showing = FALSE;
}

static void
role_selected (ImportColumn *self)
{
  if (!self->is_showing)
    g_signal_emit_by_name (self, "role-chosen", (guint) self->index, gtk_drop_down_get_selected (self->role));
}

static void
import_column_class_init (ImportColumnClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_signal_new ("role-chosen", CHALKNET_TYPE_IMPORT_COLUMN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_UINT, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("import-column.ui"));
  gtk_widget_class_bind_template_child (widget_class, ImportColumn, histogram);
  gtk_widget_class_bind_template_child (widget_class, ImportColumn, name_label);
  gtk_widget_class_bind_template_child (widget_class, ImportColumn, type_label);
  gtk_widget_class_bind_template_child (widget_class, ImportColumn, missing_label);
  gtk_widget_class_bind_template_child (widget_class, ImportColumn, range_label);
  gtk_widget_class_bind_template_child (widget_class, ImportColumn, reason_label);
  gtk_widget_class_bind_template_child (widget_class, ImportColumn, cells_label);
  gtk_widget_class_bind_template_child (widget_class, ImportColumn, role);
}

static void
import_column_init (ImportColumn *self)
{
  g_autoptr (GtkStringList) roles = gtk_string_list_new ((const char *[]){
      role_label (ROLE_INPUT), role_label (ROLE_TARGET), role_label (ROLE_IGNORED),
      /* Translators: a role for a column, which is then predicted together with the present target. */
      _ ("another target"), NULL });

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_model (self->role, G_LIST_MODEL (roles));
  follow (self->role, "notify::selected", role_selected, self);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->histogram), draw_histogram, self, NULL);
}
