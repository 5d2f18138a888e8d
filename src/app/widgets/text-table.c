#include "app/widgets/text-table.h"

#include "app/widgets/widgets.h"

/* A row is one string, with this between its cells. */
#define SEPARATOR "\x1f"

/* In characters. Longer text wraps, so as not to push other columns out of sight. */
#define MAX_CELL_WIDTH 26

struct _TextTable
{
  AdwBin parent_instance;

  char **headings;
  gulong scrolling;

  GtkScrolledWindow *scroller;
  GtkColumnView *columns;
  GtkSingleSelection *selection;
  GtkStringList *rows;
};

G_DEFINE_FINAL_TYPE (TextTable, text_table, ADW_TYPE_BIN)

static void
make_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL));
}

static void
fill_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  g_auto (GStrv) cells = g_strsplit (gtk_string_object_get_string (gtk_list_item_get_item (item)), SEPARATOR, -1);
  guint index = GPOINTER_TO_UINT (column);
  g_autofree char *text = text_abridge (index < g_strv_length (cells) ? cells[index] : "", MAX_SHOWN_MESSAGE);
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));
  gboolean wraps = g_utf8_strlen (text, -1) > MAX_CELL_WIDTH;

  gtk_label_set_text (label, text);
  gtk_label_set_wrap (label, wraps);
  gtk_label_set_width_chars (label, wraps ? MAX_CELL_WIDTH : -1);
  gtk_label_set_max_width_chars (label, wraps ? MAX_CELL_WIDTH : -1);
}

static guint
count_rows (TextTable *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->rows));
}

static void
make_columns (TextTable *self, const char *const *headings)
{
  GListModel *columns = gtk_column_view_get_columns (self->columns);

  gtk_string_list_splice (self->rows, 0, count_rows (self), NULL);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->columns, column);
    }
  for (guint i = 0; headings[i] != NULL; i++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_autofree char *heading = text_abridge (headings[i], MAX_SHOWN_NAME);
      g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (heading, factory);

      g_signal_connect (factory, "setup", G_CALLBACK (make_cell), NULL);
      g_signal_connect (factory, "bind", G_CALLBACK (fill_cell), GUINT_TO_POINTER (i));
      gtk_column_view_column_set_expand (column, TRUE);
      gtk_column_view_append_column (self->columns, column);
    }
  g_strfreev (self->headings);
  self->headings = g_strdupv ((char **) headings);
}

/* Rows that stay are left alone, since each has a widget for every cell. */
static void
replace_rows (TextTable *self, const char *const *lines)
{
  guint n_gone = 0, n_kept = 0;

  while (n_gone < count_rows (self) && g_strcmp0 (gtk_string_list_get_string (self->rows, n_gone), lines[0]) != 0)
    n_gone++;
  gtk_string_list_splice (self->rows, 0, n_gone, NULL);
  while (n_kept < count_rows (self) && g_strcmp0 (gtk_string_list_get_string (self->rows, n_kept), lines[n_kept]) == 0)
    n_kept++;
  gtk_string_list_splice (self->rows, n_kept, count_rows (self) - n_kept, lines + n_kept);
}

/* New rows have a height only once a frame is laid out. */
static void
scroll_to_end (TextTable *self, GdkFrameClock *clock)
{
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);

  g_clear_signal_handler (&self->scrolling, clock);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && count_rows (self) > 0)
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
}

void
text_table_fill (TextTable *self, const char *const *headings, const GPtrArray *rows)
{
  g_auto (GStrv) lines = g_new0 (char *, rows->len + 1);

  for (guint i = 0; i < rows->len; i++)
    lines[i] = g_strjoinv (SEPARATOR, rows->pdata[i]);
  if (self->headings == NULL || !g_strv_equal ((const char *const *) self->headings, headings))
    make_columns (self, headings);
  replace_rows (self, (const char *const *) lines);
}

void
text_table_show (TextTable *self, const char *const *headings, const GPtrArray *rows)
{
  text_table_fill (self, headings, rows);
  if (rows->len == 0)
    return;
  gtk_single_selection_set_selected (self->selection, rows->len - 1);
  if (self->scrolling == 0 && gtk_widget_get_realized (GTK_WIDGET (self)))
    self->scrolling = follow (gtk_widget_get_frame_clock (GTK_WIDGET (self)), "after-paint", scroll_to_end, self);
}

void
text_table_set_name (TextTable *self, const char *name)
{
  widget_set_accessible_name (GTK_WIDGET (self->columns), name);
}

GtkSingleSelection *
text_table_get_selection (TextTable *self)
{
  return self->selection;
}

guint
text_table_get_selected (TextTable *self)
{
  return gtk_single_selection_get_selected (self->selection);
}

static void
activated (TextTable *self, guint row)
{
  g_signal_emit_by_name (self, "row-activated", row);
}

static void
text_table_finalize (GObject *object)
{
  g_strfreev (CHALKNET_TEXT_TABLE (object)->headings);
  G_OBJECT_CLASS (text_table_parent_class)->finalize (object);
}

static void
text_table_class_init (TextTableClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = text_table_finalize;
  g_signal_new ("row-activated", CHALKNET_TYPE_TEXT_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("text-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, TextTable, scroller);
  gtk_widget_class_bind_template_child (widget_class, TextTable, columns);
  gtk_widget_class_bind_template_child (widget_class, TextTable, selection);
  gtk_widget_class_bind_template_child (widget_class, TextTable, rows);
  gtk_widget_class_bind_template_callback (widget_class, activated);
}

static void
text_table_init (TextTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
