#include "app/tools/try-panel.h"

#include "app/widgets/widgets.h"
#include "dataset/table/marks.h"

#include <math.h>

/* Further columns keep the values of the sample on screen. */
#define MAX_FIELDS 64

struct _TryPanel
{
  AdwBin parent_instance;

  Run *run;
  Pipeline *pipeline; /* that the fields are for */
  double *raw;
  GPtrArray *fields;
  gboolean is_showing;

  GtkBox *form;
  GtkWidget *back_button;
};

G_DEFINE_FINAL_TYPE (TryPanel, try_panel, ADW_TYPE_BIN)

/* As in a file, and in exported code. */
static void
apply_missing_codes (const PipelineColumn *column, double *value)
{
  g_autoptr (GArray) codes = marks_get_codes (column->missing);

  for (guint i = 0; i < codes->len; i++)
    if (*value == g_array_index (codes, double, i))
      *value = NAN;
}

static void
try_input (TryPanel *self)
{
  if (self->is_showing || self->pipeline == NULL)
    return;
  for (guint i = 0; i < self->fields->len; i++)
    {
      GtkWidget *field = self->fields->pdata[i];

      if (GTK_IS_DROP_DOWN (field))
        self->raw[i] = gtk_drop_down_get_selected (GTK_DROP_DOWN (field));
      else if (number_entry_is_changed (field) && !number_entry_read (field, &self->raw[i]))
        {
          gtk_widget_grab_focus (field);
          return;
        }
      else
        apply_missing_codes (&self->pipeline->columns[i], &self->raw[i]);
    }
  run_try_input (self->run, self->raw);
}

static void
go_back (TryPanel *self)
{
  run_try_input (self->run, NULL);
}

static GtkWidget *
make_field (TryPanel *self, const PipelineColumn *column)
{
  GtkWidget *field;

  if (column->categories == NULL)
    {
      field = number_entry_new (column->name);
      follow (field, "activate", try_input, self);
      return field;
    }

  GtkStringList *categories = gtk_string_list_new (NULL);
  for (char **category = column->categories; *category != NULL; category++)
    gtk_string_list_take (categories, text_abridge (*category, MAX_SHOWN_NAME));
  field = narrow_drop_down_new (categories, column->name);
  gtk_widget_set_size_request (field, 130, -1);
  follow (field, "notify::selected", try_input, self);
  return field;
}

static void
make_form (TryPanel *self, Pipeline *pipeline)
{
  shared_unref (self->pipeline);
  self->pipeline = shared_ref (pipeline);
  self->raw = g_renew (double, self->raw, pipeline->n_columns);
  g_ptr_array_set_size (self->fields, 0);
  widget_remove_children (GTK_WIDGET (self->form));
  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      const PipelineColumn *column = &pipeline->columns[i];

      self->raw[i] = column->categories == NULL ? column->fill : 0;
      if (i < MAX_FIELDS)
        g_ptr_array_add (self->fields, form_append (self->form, column->name, make_field (self, column)));
    }
}

static void
show_input (TryPanel *self)
{
  const Snapshot *shown = run_get_shown (self->run);

  if (shown == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  size_t count = 0;
  const double *inputs = observation_get (shown->now, VALUE_INPUTS, 0, &count);
  if (self->pipeline != shown->setup->dataset->pipeline)
    make_form (self, shown->setup->dataset->pipeline);
  if (inputs != NULL && count >= self->pipeline->n_features)
    {
      pipeline_decode (self->pipeline, inputs, self->raw);
      if (!isnan (snapshot_level (shown)))
        pipeline_set_level (self->pipeline, self->raw, snapshot_level (shown));
    }

  self->is_showing = TRUE;
  for (guint i = 0; i < self->fields->len; i++)
    if (!GTK_IS_DROP_DOWN (self->fields->pdata[i]))
      number_entry_follow (self->fields->pdata[i], self->raw[i]);
    else if (isfinite (self->raw[i]))
      gtk_drop_down_set_selected (self->fields->pdata[i], self->raw[i]);
  self->is_showing = FALSE;
  gtk_widget_set_sensitive (self->back_button, shown->is_probe);
  gtk_widget_set_visible (self->back_button, !shown->setup->only_shows);
}

void
try_panel_bind (TryPanel *self, Run *run)
{
  self->run = run;
  follow (run, "changed", show_input, self);
  g_signal_connect_after (self, "map", G_CALLBACK (show_input), NULL);
}

static void
try_panel_finalize (GObject *object)
{
  TryPanel *self = CHALKNET_TRY_PANEL (object);

  shared_unref (self->pipeline);
  g_ptr_array_unref (self->fields);
  g_free (self->raw);
  G_OBJECT_CLASS (try_panel_parent_class)->finalize (object);
}

static void
try_panel_class_init (TryPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = try_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("try-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, TryPanel, form);
  gtk_widget_class_bind_template_child (widget_class, TryPanel, back_button);
  gtk_widget_class_bind_template_callback (widget_class, try_input);
  gtk_widget_class_bind_template_callback (widget_class, go_back);
}

static void
try_panel_init (TryPanel *self)
{
  self->fields = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
