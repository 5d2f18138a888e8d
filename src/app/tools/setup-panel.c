#include "app/tools/setup-panel.h"

#include "app/tools/parameter-row.h"
#include "app/widgets/widgets.h"
#include "dataset/prepare/roles.h"
#include "dataset/table/builtin.h"

/* The columns' roles have the import view. */
static const char *const data_parameters[] = { "test", "scale", "lags", "level", "derive" };

struct _SetupPanel
{
  AdwBin parent_instance;

  Run *run;
  const LearnerType *type;
  const Builtin *builtin;

  GtkLabel *algorithm_label, *summary_label, *data_label, *notes_label;
  GtkBox *algorithm_rows, *data_rows;
};

G_DEFINE_FINAL_TYPE (SetupPanel, setup_panel, ADW_TYPE_BIN)

static void
add_rows (SetupPanel *self, GtkBox *box, ParameterList list)
{
  for (; list != NULL && *list != NULL; list++)
    if (*list != &seed_parameter)
      gtk_box_append (box, parameter_row_new (self->run, *list));
}

static void
make_rows (SetupPanel *self)
{
  widget_remove_children (GTK_WIDGET (self->algorithm_rows));
  widget_remove_children (GTK_WIDGET (self->data_rows));
  add_rows (self, self->algorithm_rows, self->type->parameters);
  gtk_box_append (self->algorithm_rows, parameter_row_new (self->run, &seed_parameter));
  add_rows (self, self->data_rows, self->builtin != NULL ? self->builtin->parameters : NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (data_parameters); i++)
    gtk_box_append (self->data_rows,
                    parameter_row_new (self->run, parameter_find (role_parameters, data_parameters[i])));
}

static void
show_rows (GtkBox *box, const Snapshot *snapshot)
{
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (box)); row; row = gtk_widget_get_next_sibling (row))
    parameter_row_show (CHALKNET_PARAMETER_ROW (row), snapshot);
}

static void
show_notes (SetupPanel *self, const Setup *setup)
{
  g_autoptr (GString) notes = g_string_new (self->builtin != NULL ? _ (self->builtin->summary) : NULL);

  for (guint i = 0; i < setup->dataset->notes->len; i++)
    g_string_append_printf (notes, "%s%s", notes->len > 0 ? "\n" : "", notes_get (setup->dataset->notes, i)->text);
  label_show_message (self->notes_label, notes->str);
}

static void
show_setup (SetupPanel *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);

  if (snapshot == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  const Setup *setup = snapshot->setup;
  const Builtin *builtin = setup->source != NULL ? builtin_for_source (setup->source) : NULL;
  if (setup->type != self->type || builtin != self->builtin)
    {
      self->type = setup->type;
      self->builtin = builtin;
      make_rows (self);
    }
  gtk_label_set_text (self->algorithm_label, _ (setup->type->label));
  gtk_label_set_text (self->summary_label, _ (setup->type->summary));
  label_show_message (self->data_label, setup_data_name (setup));
  gtk_widget_set_sensitive (GTK_WIDGET (self->data_rows), setup->model == NULL);
  show_rows (self->algorithm_rows, snapshot);
  show_rows (self->data_rows, snapshot);
  show_notes (self, setup);
}

void
setup_panel_bind (SetupPanel *self, Run *run)
{
  self->run = run;
  follow (run, "setup-changed", show_setup, self);
  follow (run, "refused", show_setup, self);
  g_signal_connect_after (self, "map", G_CALLBACK (show_setup), NULL);
}

static void
setup_panel_class_init (SetupPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("setup-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SetupPanel, algorithm_label);
  gtk_widget_class_bind_template_child (widget_class, SetupPanel, summary_label);
  gtk_widget_class_bind_template_child (widget_class, SetupPanel, data_label);
  gtk_widget_class_bind_template_child (widget_class, SetupPanel, notes_label);
  gtk_widget_class_bind_template_child (widget_class, SetupPanel, algorithm_rows);
  gtk_widget_class_bind_template_child (widget_class, SetupPanel, data_rows);
}

static void
setup_panel_init (SetupPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
