#include "app/dialogs/first-weights-dialog.h"

#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "explain/symbols.h"

#define MAX_TYPED_WEIGHTS 300

struct _FirstWeightsDialog
{
  AdwWindow parent_instance;

  Run *run;
  GArray *edits; /* Edit: one for each entry, with the weight as it is */
  GPtrArray *entries;

  GtkBox *layers;
};

G_DEFINE_FINAL_TYPE (FirstWeightsDialog, first_weights_dialog, ADW_TYPE_WINDOW)

static void
apply (FirstWeightsDialog *self)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      GtkWidget *entry = self->entries->pdata[i];

      if (number_entry_is_changed (entry) && !number_entry_read (entry, &g_array_index (self->edits, Edit, i).value))
        {
          gtk_widget_grab_focus (entry);
          return;
        }
    }

  run_move (self->run, &(Move){ MOVE_SEEK, .position = 0 });
  run_move (self->run, &(Move){ MOVE_EDIT, .edits = (Edit *) (void *) self->edits->data, .n_edits = self->edits->len });
  gtk_window_close (GTK_WINDOW (self));
}

static void
zero_all (FirstWeightsDialog *self)
{
  for (guint i = 0; i < self->entries->len; i++)
    gtk_editable_set_text (self->entries->pdata[i], "0");
}

static void
add_weight (FirstWeightsDialog *self, GtkGrid *grid, int column, const Network *network, Edit edit)
{
  Symbol name = symbol_for_weight (network, edit.layer, edit.unit, edit.input);
  GtkWidget *entry = number_entry_new (name.text);

  number_entry_show (entry, edit.value);
  gtk_entry_set_activates_default (GTK_ENTRY (entry), TRUE);
  gtk_grid_attach (grid, g_object_new (GTK_TYPE_LABEL, "label", name.text, "xalign", 1.0, "margin-start", 8, NULL),
                   2 * column, edit.unit, 1, 1);
  gtk_grid_attach (grid, entry, 2 * column + 1, edit.unit, 1, 1);
  g_array_append_val (self->edits, edit);
  g_ptr_array_add (self->entries, entry);
}

static void
add_layer (FirstWeightsDialog *self, const Network *network, int index)
{
  const Layer *layer = &network->layers[index];
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4, NULL);
  g_autofree char *title = g_strdup_printf (_ ("Layer %d"), index + 1);
  int n_inputs = layer->n_inputs;

  for (int unit = 0; unit < (int) layer->n_units; unit++)
    {
      for (int input = 0; input < n_inputs; input++)
        add_weight (self, grid, input, network,
                    (Edit){ EDIT_WEIGHT, index, unit, input, layer->weights[unit * n_inputs + input] });
      add_weight (self, grid, n_inputs, network, (Edit){ EDIT_WEIGHT, index, unit, EDIT_BIAS, layer->biases[unit] });
    }
  gtk_box_append (self->layers, heading_new (title));
  gtk_box_append (self->layers, GTK_WIDGET (grid));
}

static gboolean
read_start (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  if (snapshot == NULL)
    return TRUE;

  g_autoptr (Experiment) experiment = experiment_new_like (snapshot, HISTORY_NONE);
  *(Snapshot **) data = experiment_snapshot (experiment, 0, progress);
  return TRUE;
}

static void
show_dialog (Run *run, gpointer data, const GError *error)
{
  g_autoptr (Snapshot) start = g_steal_pointer ((Snapshot **) data);
  const Network *network = start != NULL ? network_with_layers (start->now->network) : NULL;

  if (network == NULL)
    return;
  if (layers_cost (network) > MAX_TYPED_WEIGHTS)
    {
      prompt_warn (run, _ ("This network has too many weights to type in. Change single ones in What If."));
      return;
    }

  FirstWeightsDialog *self = g_object_new (CHALKNET_TYPE_FIRST_WEIGHTS_DIALOG, NULL);
  self->run = run;
  for (size_t i = 0; i < network->n_layers; i++)
    if (!network->layers[i].is_fixed)
      add_layer (self, network, i);
  prompt_present (run, GTK_WINDOW (self));
  gtk_widget_grab_focus (self->entries->pdata[0]);
}

void
first_weights_dialog_present (Run *run)
{
  job_start (run, NULL, read_start, show_dialog, g_new0 (Snapshot *, 1), g_free);
}

static void
first_weights_dialog_finalize (GObject *object)
{
  FirstWeightsDialog *self = CHALKNET_FIRST_WEIGHTS_DIALOG (object);

  g_array_unref (self->edits);
  g_ptr_array_unref (self->entries);
  G_OBJECT_CLASS (first_weights_dialog_parent_class)->finalize (object);
}

static void
first_weights_dialog_class_init (FirstWeightsDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = first_weights_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("first-weights-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, FirstWeightsDialog, layers);
  gtk_widget_class_bind_template_callback (widget_class, apply);
  gtk_widget_class_bind_template_callback (widget_class, zero_all);
}

static void
first_weights_dialog_init (FirstWeightsDialog *self)
{
  self->edits = g_array_new (FALSE, FALSE, sizeof (Edit));
  self->entries = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
