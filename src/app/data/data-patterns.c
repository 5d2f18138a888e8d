#include "app/data/data-patterns.h"

#include "app/data/data-pattern.h"
#include "app/widgets/widgets.h"

struct _DataPatterns
{
  GtkBox parent_instance;

  DataEditor *editor;
  GPtrArray *cards;
  gboolean is_showing;

  GtkAdjustment *width, *height;
  GtkFlowBox *sheet;
  GtkWidget *add_button;
};

G_DEFINE_FINAL_TYPE (DataPatterns, data_patterns, GTK_TYPE_BOX)

static void
resize (DataPatterns *self)
{
  if (self->is_showing)
    return;

  g_autoptr (Draft) draft =
      draft_resize_patterns (data_editor_get_draft (self->editor), (size_t) gtk_adjustment_get_value (self->width),
                             (size_t) gtk_adjustment_get_value (self->height));
  data_editor_change (self->editor, draft, FALSE);
}

static void
add_pattern (DataPatterns *self)
{
  g_autoptr (Draft) draft = draft_copy (data_editor_get_draft (self->editor));

  draft_add_pattern (draft);
  data_editor_change (self->editor, draft, FALSE);
}

gboolean
data_patterns_show (DataPatterns *self)
{
  const Draft *draft = data_editor_get_draft (self->editor);
  size_t width = draft != NULL ? draft_pattern_width (draft) : 0;

  if (width == 0)
    return FALSE;

  size_t n_patterns = draft_n_rows (draft), height = (draft_n_columns (draft) - 2) / width + 1;
  while (self->cards->len < n_patterns)
    {
      GtkWidget *card = data_pattern_new (self->editor, self->cards->len + 1);

      gtk_flow_box_append (self->sheet, card);
      gtk_widget_set_focusable (gtk_widget_get_parent (card), FALSE);
      g_ptr_array_add (self->cards, card);
    }
  for (guint i = 0; i < self->cards->len; i++)
    {
      if (i < n_patterns)
        data_pattern_show (self->cards->pdata[i], width);
      gtk_widget_set_visible (gtk_widget_get_parent (self->cards->pdata[i]), i < n_patterns);
    }
  gtk_widget_set_sensitive (self->add_button, n_patterns < MAX_DRAWN_PATTERNS);

  self->is_showing = TRUE;
  gtk_adjustment_set_value (self->width, (double) width);
  gtk_adjustment_set_value (self->height, (double) height);
  self->is_showing = FALSE;
  return TRUE;
}

void
data_patterns_bind (DataPatterns *self, DataEditor *editor)
{
  self->editor = editor;
}

static gboolean
data_patterns_grab_focus (GtkWidget *widget)
{
  DataPatterns *self = CHALKNET_DATA_PATTERNS (widget);
  gboolean has_patterns = draft_n_rows (data_editor_get_draft (self->editor)) > 0;

  return gtk_widget_grab_focus (has_patterns ? gtk_widget_get_first_child (self->cards->pdata[0]) : self->add_button);
}

static void
data_patterns_finalize (GObject *object)
{
  g_ptr_array_unref (CHALKNET_DATA_PATTERNS (object)->cards);
  G_OBJECT_CLASS (data_patterns_parent_class)->finalize (object);
}

static void
data_patterns_class_init (DataPatternsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = data_patterns_finalize;
  widget_class->grab_focus = data_patterns_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("data-patterns.ui"));
  gtk_widget_class_bind_template_child (widget_class, DataPatterns, width);
  gtk_widget_class_bind_template_child (widget_class, DataPatterns, height);
  gtk_widget_class_bind_template_child (widget_class, DataPatterns, sheet);
  gtk_widget_class_bind_template_child (widget_class, DataPatterns, add_button);
  gtk_widget_class_bind_template_callback (widget_class, resize);
  gtk_widget_class_bind_template_callback (widget_class, add_pattern);
}

static void
data_patterns_init (DataPatterns *self)
{
  self->cards = g_ptr_array_new ();
  self->is_showing = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_adjustment_set_upper (self->width, MAX_GRID_SIDE);
  gtk_adjustment_set_upper (self->height, MAX_GRID_SIDE);
}
