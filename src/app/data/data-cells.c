#include "app/data/data-cells.h"

#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "core/number-text.h"

/* Only this many cells have entries; scrolling changes which cells they show. */
#define N_LINES 14
#define N_PLACES 5

#define SHOWN_DIGITS 5

typedef struct
{
  size_t row, column;
} Address;

typedef struct
{
  DataCells *owner;
  GtkEditable *entry;
  Address address;
  char *shown;
} Slot;

struct _DataCells
{
  GtkBox parent_instance;

  DataEditor *editor;
  Draft *shown; /* that the slots are for */
  Slot slots[N_LINES][N_PLACES];
  GtkLabel *numbers[N_LINES];
  Address current;

  GtkGrid *grid;
  GtkAdjustment *down, *across;
  GtkWidget *across_bar;
};

G_DEFINE_FINAL_TYPE (DataCells, data_cells, GTK_TYPE_BOX)

static Draft *
draft_of (DataCells *self)
{
  return data_editor_get_draft (self->editor);
}

static void
change_within_limits (DataCells *self, Draft *draft)
{
  g_autoptr (GError) error = NULL;

  if (draft_check_size (draft_n_rows (draft), draft_n_columns (draft), &error))
    data_editor_change (self->editor, draft, FALSE);
  else
    prompt_show_error (data_editor_get_run (self->editor), error);
}

static gboolean
is_typed_in (const Slot *slot)
{
  return slot->shown != NULL && !g_str_equal (slot->shown, gtk_editable_get_text (slot->entry));
}

void
data_cells_commit (DataCells *self)
{
  for (size_t i = 0; i < (size_t) N_LINES * N_PLACES; i++)
    {
      Slot *slot = &self->slots[i / N_PLACES][i % N_PLACES];

      if (!is_typed_in (slot) || draft_of (self) != self->shown)
        continue;

      g_autoptr (Draft) draft = draft_copy (draft_of (self));
      draft_set_cell (draft, slot->address.row, slot->address.column, gtk_editable_get_text (slot->entry));
      g_clear_pointer (&slot->shown, g_free);
      change_within_limits (self, draft);
      data_cells_show (self);
    }
}

/* A number is rounded to fit, and keeps all its digits unless it is typed over. */
static char *
text_for_people (const Draft *draft, Address address)
{
  const char *text = address.row <= draft_n_rows (draft) ? draft_cell (draft, address.row, address.column) : "";
  const char *point = strchr (text, '.');
  double number;

  if (address.row == DRAFT_HEADER || point == NULL || !number_parse (text, &number))
    return g_strdup (text);
  return g_strdup (number_rounded (number, MAX (SHOWN_DIGITS, MIN ((int) (point - text) + 2, DBL_DIG))).text);
}

static void
show_slot (Slot *slot, const Draft *draft, Address address)
{
  GtkWidget *entry = GTK_WIDGET (slot->entry);
  gboolean exists = address.column < draft_n_columns (draft) && address.row <= draft_n_rows (draft) + 1;
  g_autofree char *text = exists ? text_for_people (draft, address) : NULL;

  /* What is being typed stays. */
  if (g_strcmp0 (text, slot->shown) != 0 || memcmp (&address, &slot->address, sizeof address) != 0)
    gtk_editable_set_text (slot->entry, text ?: "");
  g_free (slot->shown);
  slot->shown = g_steal_pointer (&text);
  slot->address = address;
  gtk_widget_set_visible (entry, exists);
  if (!exists)
    return;

  /* Translators: only screen readers say these two. */
  g_autofree char *name =
      address.row == DRAFT_HEADER
          ? g_strdup_printf (_ ("Name of column %zu"), address.column + 1)
          : g_strdup_printf (_ ("%s, row %zu"), draft_cell (draft, DRAFT_HEADER, address.column), address.row + 1);
  widget_set_accessible_name (entry, name);
  gtk_widget_set_tooltip_text (entry, address.row == DRAFT_HEADER ? slot->shown : NULL);
  widget_set_css_class (entry, "target", draft_declared (draft, address.column) == DECLARED_TARGET);
}

static size_t
set_extent (DataCells *self, GtkAdjustment *adjustment, size_t count, size_t n_shown)
{
  g_signal_handlers_block_matched (adjustment, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0, (double) count, 1, (double) n_shown,
                            (double) MIN (count, n_shown));
  g_signal_handlers_unblock_matched (adjustment, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  return (size_t) gtk_adjustment_get_value (adjustment);
}

void
data_cells_show (DataCells *self)
{
  Draft *draft = draft_of (self);

  if (draft == NULL)
    return;
  shared_unref (self->shown);
  self->shown = shared_ref (draft);

  size_t n_rows = draft_n_rows (draft);
  size_t n_above = set_extent (self, self->down, n_rows + 1, N_LINES - 1);
  size_t n_before = set_extent (self, self->across, draft_n_columns (draft), N_PLACES);

  self->current =
      (Address){ MIN (self->current.row, n_rows + 1), MIN (self->current.column, draft_n_columns (draft) - 1) };
  gtk_widget_set_visible (self->across_bar, draft_n_columns (draft) > N_PLACES);
  for (size_t line = 0; line < N_LINES; line++)
    {
      size_t row = line > 0 ? n_above + line : DRAFT_HEADER;
      /* The names are line 1, as in a spreadsheet and in the reader's messages. */
      g_autofree char *number = row <= n_rows ? g_strdup_printf ("%zu", row + 1) : g_strdup ("+");

      gtk_label_set_text (self->numbers[line], number);
      gtk_widget_set_visible (GTK_WIDGET (self->numbers[line]), row <= n_rows + 1);
      for (size_t place = 0; place < N_PLACES; place++)
        show_slot (&self->slots[line][place], draft, (Address){ row, n_before + place });
    }
}

static void
scrolled (DataCells *self)
{
  data_cells_commit (self);
  data_cells_show (self);
}

static gboolean
wheel_turned (DataCells *self, double dx, double dy)
{
  gtk_adjustment_set_value (self->across, gtk_adjustment_get_value (self->across) + dx);
  gtk_adjustment_set_value (self->down, gtk_adjustment_get_value (self->down) + 3 * dy);
  return GDK_EVENT_STOP;
}

/* FALSE if there is no such cell. */
static gboolean
go_to (DataCells *self, gssize row, gssize column)
{
  data_cells_commit (self);
  if (row < 0 || (size_t) row > draft_n_rows (draft_of (self)) + 1 || column < 0
      || (size_t) column >= draft_n_columns (draft_of (self)))
    return FALSE;
  if (row != DRAFT_HEADER)
    gtk_adjustment_clamp_page (self->down, (double) row - 1, (double) row);
  gtk_adjustment_clamp_page (self->across, (double) column, (double) column + 1);
  data_cells_show (self);

  size_t line = row != DRAFT_HEADER ? (size_t) row - (size_t) gtk_adjustment_get_value (self->down) : 0;
  Slot *slot = &self->slots[line][(size_t) column - (size_t) gtk_adjustment_get_value (self->across)];
  gtk_widget_grab_focus (GTK_WIDGET (slot->entry));
  gtk_editable_select_region (slot->entry, 0, -1);
  self->current = slot->address;
  return TRUE;
}

/* Tab goes along the rows, and leaves the table at its ends or with Ctrl. */
static gboolean
tab (DataCells *self, Address from, int step)
{
  gssize n_columns = (gssize) draft_n_columns (draft_of (self));
  gssize next = (gssize) from.row * n_columns + (gssize) from.column + step;

  return next >= 0 && go_to (self, next / n_columns, next % n_columns);
}

static gboolean
key_pressed (Slot *slot, guint key, guint code, GdkModifierType modifiers)
{
  DataCells *self = slot->owner;
  gssize row = (gssize) slot->address.row, column = (gssize) slot->address.column;
  gboolean is_tab = key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab;
  int step = modifiers & GDK_SHIFT_MASK ? -1 : 1;

  if (is_tab && (modifiers & GDK_CONTROL_MASK))
    return gtk_widget_child_focus (gtk_widget_get_last_child (GTK_WIDGET (self)), GTK_DIR_TAB_FORWARD);
  if (is_tab)
    return tab (self, slot->address, step);
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    go_to (self, row + step, column);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    go_to (self, row + (key == GDK_KEY_Down ? 1 : -1), column);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
slot_entered (Slot *slot)
{
  slot->owner->current = slot->address;
}

static void
slot_left (Slot *slot)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (slot->entry)))
    data_cells_commit (slot->owner);
}

typedef struct
{
  DataEditor *editor;
  Draft *before, *after;
  Address address;
  char *text;
} Paste;

static void
paste_free (gpointer data)
{
  Paste *self = data;

  shared_unref (self->before);
  shared_unref (self->after);
  g_free (self->text);
  g_free (self);
}

static gboolean
read_pasted (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Paste *self = data;

  return draft_paste (self->after, self->address.row, self->address.column, self->text, error);
}

static void
pasted (Run *run, gpointer data, const GError *error)
{
  Paste *self = data;

  prompt_warn (run, error != NULL ? error->message : NULL);
  if (error == NULL && data_editor_get_draft (self->editor) == self->before)
    data_editor_change (self->editor, self->after, FALSE);
}

/* Only a paste can bring a tab or a line end into an entry. */
static void
text_arrives (Slot *slot, const char *text, int length, int *position, GtkEditable *field)
{
  DataCells *self = slot->owner;
  g_autofree char *block = g_strndup (text, length >= 0 ? (size_t) length : strlen (text));

  if (strpbrk (block, "\t\r\n") == NULL || !gtk_widget_is_focus (GTK_WIDGET (field)) || slot->shown == NULL)
    return;
  g_signal_stop_emission_by_name (field, "insert-text");
  gtk_editable_set_text (slot->entry, slot->shown);

  Paste *paste = g_new (Paste, 1);
  *paste = (Paste){ self->editor, shared_ref (draft_of (self)), draft_copy (draft_of (self)), slot->address,
                    g_steal_pointer (&block) };
  job_start (data_editor_get_run (self->editor), NULL, read_pasted, pasted, paste, paste_free);
}

static void
add_column (DataCells *self, size_t (*add) (Draft *draft))
{
  g_autoptr (Draft) draft = draft_copy (draft_of (self));
  size_t column = add (draft);

  change_within_limits (self, draft);
  go_to (self, 1, (gssize) column);
}

static void
add_input (DataCells *self)
{
  add_column (self, draft_add_input);
}

static void
add_target (DataCells *self)
{
  add_column (self, draft_add_target);
}

static void
remove_row (DataCells *self)
{
  g_autoptr (Draft) draft = draft_copy (draft_of (self));

  draft_remove_row (draft, self->current.row);
  change_within_limits (self, draft);
  go_to (self, (gssize) self->current.row, (gssize) self->current.column);
}

static void
remove_column (DataCells *self)
{
  g_autoptr (Draft) draft = draft_copy (draft_of (self));

  draft_remove_column (draft, self->current.column);
  change_within_limits (self, draft);
  go_to (self, (gssize) self->current.row, (gssize) self->current.column);
}

static void
make_slot (DataCells *self, int line, int place)
{
  Slot *slot = &self->slots[line][place];
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 8, "max-width-chars", 8, "hexpand", TRUE,
                                   "enable-undo", FALSE, "visible", FALSE, NULL);
  GtkEventController *keys = gtk_event_controller_key_new (), *focus = gtk_event_controller_focus_new ();

  *slot = (Slot){ self, GTK_EDITABLE (entry) };
  widget_set_css_class (entry, "column-name", line == 0);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), slot);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (slot_entered), slot);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (slot_left), slot);
  g_signal_connect_swapped (gtk_editable_get_delegate (slot->entry), "insert-text", G_CALLBACK (text_arrives), slot);
  gtk_widget_add_controller (entry, keys);
  gtk_widget_add_controller (entry, focus);
  gtk_grid_attach (self->grid, entry, place + 1, line, 1, 1);
}

void
data_cells_bind (DataCells *self, DataEditor *editor)
{
  self->editor = editor;
  self->current.row = 1;
  for (int line = 0; line < N_LINES; line++)
    {
      self->numbers[line] = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 2, NULL);
      gtk_grid_attach (self->grid, GTK_WIDGET (self->numbers[line]), 0, line, 1, 1);
      for (int place = 0; place < N_PLACES; place++)
        make_slot (self, line, place);
    }
}

static gboolean
data_cells_grab_focus (GtkWidget *widget)
{
  return go_to (CHALKNET_DATA_CELLS (widget), 1, 0);
}

static void
data_cells_finalize (GObject *object)
{
  for (size_t i = 0; i < (size_t) N_LINES * N_PLACES; i++)
    g_free (CHALKNET_DATA_CELLS (object)->slots[i / N_PLACES][i % N_PLACES].shown);
  shared_unref (CHALKNET_DATA_CELLS (object)->shown);
  G_OBJECT_CLASS (data_cells_parent_class)->finalize (object);
}

static void
data_cells_class_init (DataCellsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = data_cells_finalize;
  widget_class->grab_focus = data_cells_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("data-cells.ui"));
  gtk_widget_class_bind_template_child (widget_class, DataCells, grid);
  gtk_widget_class_bind_template_child (widget_class, DataCells, down);
  gtk_widget_class_bind_template_child (widget_class, DataCells, across);
  gtk_widget_class_bind_template_child (widget_class, DataCells, across_bar);
  gtk_widget_class_bind_template_callback (widget_class, scrolled);
  gtk_widget_class_bind_template_callback (widget_class, wheel_turned);
  gtk_widget_class_bind_template_callback (widget_class, add_input);
  gtk_widget_class_bind_template_callback (widget_class, add_target);
  gtk_widget_class_bind_template_callback (widget_class, remove_row);
  gtk_widget_class_bind_template_callback (widget_class, remove_column);
}

static void
data_cells_init (DataCells *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
