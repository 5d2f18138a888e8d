#include "app/tools/what-if-panel.h"

#include "app/widgets/widgets.h"
#include "core/random.h"
#include "explain/symbols.h"

#include <math.h>

/* Of a neuron with more weights, the page that holds the selected edge is shown. */
#define PAGE 24

/* Room for −0.000123456. */
#define WEIGHT_WIDTH 12

/* The share of a cue's cells that one press flips. */
#define NOISE 0.1

/* Which weights the form holds. */
typedef struct
{
  int layer, unit, first_input;
} WhatIfPage;

struct _WhatIfPanel
{
  AdwBin parent_instance;

  Stage *stage;
  Run *run;
  WhatIfPage page;
  gboolean is_outdated;
  GPtrArray *entries;

  GtkLabel *hint, *neuron_label;
  GtkWidget *rate_line, *rate_entry, *weights_part, *cue_part;
  GtkBox *weights;
  GtkSpinButton *cell_spin;
};

G_DEFINE_FINAL_TYPE (WhatIfPanel, what_if_panel, ADW_TYPE_BIN)

static void
apply (WhatIfPanel *self, Edit edit, GtkWidget *entry)
{
  if (!number_entry_is_changed (entry) || !number_entry_read (entry, &edit.value))
    return;
  number_entry_show (entry, edit.value);
  run_move (self->run, &(Move){ MOVE_EDIT, .edits = &edit, .n_edits = 1 });
}

static void
rate_entered (WhatIfPanel *self)
{
  apply (self, (Edit){ EDIT_RATE }, self->rate_entry);
}

static int
input_of (GtkWidget *entry)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (entry), "input"));
}

static void
weight_entered (WhatIfPanel *self, GtkWidget *entry)
{
  apply (self, (Edit){ EDIT_WEIGHT, self->page.layer, self->page.unit, input_of (entry) }, entry);
}

static void
set_cell (WhatIfPanel *self, double value)
{
  gtk_spin_button_update (self->cell_spin);

  Edit edit = { EDIT_CUE, .input = gtk_spin_button_get_value_as_int (self->cell_spin) - 1, .value = value };
  run_move (self->run, &(Move){ MOVE_EDIT, .edits = &edit, .n_edits = 1 });
}

static void
fill_cell (WhatIfPanel *self)
{
  set_cell (self, 1);
}

static void
clear_cell (WhatIfPanel *self)
{
  set_cell (self, -1);
}

/* Flips this @share of the cue's cells as one edit, or with @erases empties them. */
static void
change_cells (WhatIfPanel *self, double share, gboolean erases)
{
  size_t n_cells;
  const double *cue = observation_get (run_get_snapshot (self->run)->now, VALUE_INPUTS, 0, &n_cells);
  size_t n_edits = (size_t) ceil (share * (double) n_cells);
  g_autofree Edit *edits = g_new (Edit, n_cells);
  g_autofree guint32 *cells = g_new (guint32, n_cells);
  Random random = random_new (g_random_int (), RANDOM_CUE, 0);

  for (size_t i = 0; i < n_cells; i++)
    cells[i] = i;
  random_shuffle (&random, cells, n_cells);
  for (size_t i = 0; i < n_cells; i++)
    edits[i] = (Edit){ EDIT_CUE, .input = (int) cells[i], .value = erases ? -1 : -cue[cells[i]] };
  run_move (self->run, &(Move){ MOVE_EDIT, .edits = edits, .n_edits = n_edits });
}

static void
add_noise (WhatIfPanel *self)
{
  change_cells (self, NOISE, FALSE);
}

static void
invert_cue (WhatIfPanel *self)
{
  change_cells (self, 1, FALSE);
}

static void
erase_cue (WhatIfPanel *self)
{
  change_cells (self, 1, TRUE);
}

static WhatIfPage
page_for (const Network *network, Selection selection)
{
  if (!network_has_selection (network, selection))
    return (WhatIfPage){ 0 };
  return (WhatIfPage){ selection.layer, selection.unit,
                       selection.kind == SELECTED_EDGE ? MAX (selection.input, 0) / PAGE * PAGE : 0 };
}

static void
add_weight (WhatIfPanel *self, const Network *network, int input)
{
  const Pipeline *pipeline = run_get_setup (self->run)->dataset->pipeline;
  WhatIfPage page = self->page;
  Symbol source = symbol_for_unit (network, page.layer - 1, MAX (input, 0));
  const char *meaning = page.layer == 0 && input >= 0 ? pipeline->features[input].name : source.text;
  g_autofree char *label = g_strdup_printf ("%s  (%s)", symbol_for_weight (network, page.layer, page.unit, input).text,
                                            input == EDIT_BIAS ? _ ("bias") : meaning);
  GtkWidget *entry = form_append (self->weights, label, number_entry_new (label));

  g_object_set (entry, "width-chars", WEIGHT_WIDTH, "max-width-chars", WEIGHT_WIDTH, NULL);
  g_object_set_data (G_OBJECT (entry), "input", GINT_TO_POINTER (input));
  gtk_widget_set_sensitive (entry, !network->layers[page.layer].is_fixed);
  follow (entry, "activate", weight_entered, self);
  entry_steer_run (entry);
  g_ptr_array_add (self->entries, entry);
}

static void
make_form (WhatIfPanel *self, const Network *network, WhatIfPage page)
{
  /* Translators: a neuron's symbol, such as h₁. */
  g_autofree char *title = g_strdup_printf (_ ("Neuron %s"), symbol_for_unit (network, page.layer, page.unit).text);
  int end = MIN (page.first_input + PAGE, (int) network->layers[page.layer].n_inputs);

  g_ptr_array_set_size (self->entries, 0);
  widget_remove_children (GTK_WIDGET (self->weights));
  self->page = page;
  self->is_outdated = FALSE;
  gtk_label_set_text (self->neuron_label, title);
  for (int input = page.first_input; input < end; input++)
    add_weight (self, network, input);
  add_weight (self, network, EDIT_BIAS);
}

static void
show_weights (WhatIfPanel *self, const Network *network)
{
  WhatIfPage page = page_for (network, stage_get_view (self->stage)->selection);
  const Layer *layer = &network->layers[page.layer];

  if (self->is_outdated || memcmp (&page, &self->page, sizeof page) != 0)
    make_form (self, network, page);
  for (guint i = 0; i < self->entries->len; i++)
    {
      int input = input_of (self->entries->pdata[i]);

      number_entry_follow (self->entries->pdata[i], input == EDIT_BIAS
                                                        ? layer->biases[page.unit]
                                                        : layer->weights[page.unit * layer->n_inputs + input]);
    }
}

static void
show_step (WhatIfPanel *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);

  if (snapshot == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  /* The new weights must not give away what the class is being asked. */
  gboolean asks = stage_get_view (self->stage)->asks;
  const Observation *shown = asks && snapshot->before != NULL ? snapshot->before : snapshot->now;
  const Network *network = network_with_layers (shown->network);
  EditKind edits = snapshot->setup->only_shows ? 0 : snapshot->setup->type->edits;
  double rate = observation_get_number (snapshot->now, VALUE_RATE);

  gtk_label_set_text (self->hint, edits != 0 ? _ ("Change a value and go on from this step. The timeline marks it.")
                                             : _ ("Nothing in this run can be changed by hand."));
  gtk_widget_set_visible (self->rate_line, (edits & EDIT_RATE) && isfinite (rate));
  gtk_widget_set_visible (self->weights_part, (edits & EDIT_WEIGHT) && network != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->weights), !asks);
  gtk_widget_set_visible (self->cue_part, (edits & EDIT_CUE) != 0);
  gtk_spin_button_set_range (self->cell_spin, 1, snapshot->setup->dataset->pipeline->n_features);
  number_entry_follow (self->rate_entry, rate);
  if (gtk_widget_get_visible (self->weights_part))
    show_weights (self, network);
}

static void
outdate (WhatIfPanel *self)
{
  self->is_outdated = TRUE;
}

void
what_if_panel_bind (WhatIfPanel *self, Stage *stage)
{
  self->stage = stage;
  self->run = stage_get_run (stage);
  follow (self->run, "setup-changed", outdate, self);
  follow (self->run, "changed", show_step, self);
  follow (stage, "view-changed", show_step, self);
  follow (self->run, "refused", show_step, self);
  g_signal_connect_after (self, "map", G_CALLBACK (show_step), NULL);
}

static void
what_if_panel_finalize (GObject *object)
{
  g_ptr_array_unref (CHALKNET_WHAT_IF_PANEL (object)->entries);
  G_OBJECT_CLASS (what_if_panel_parent_class)->finalize (object);
}

static void
what_if_panel_class_init (WhatIfPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = what_if_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("what-if-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, WhatIfPanel, hint);
  gtk_widget_class_bind_template_child (widget_class, WhatIfPanel, neuron_label);
  gtk_widget_class_bind_template_child (widget_class, WhatIfPanel, rate_line);
  gtk_widget_class_bind_template_child (widget_class, WhatIfPanel, rate_entry);
  gtk_widget_class_bind_template_child (widget_class, WhatIfPanel, weights_part);
  gtk_widget_class_bind_template_child (widget_class, WhatIfPanel, cue_part);
  gtk_widget_class_bind_template_child (widget_class, WhatIfPanel, weights);
  gtk_widget_class_bind_template_child (widget_class, WhatIfPanel, cell_spin);
  gtk_widget_class_bind_template_callback (widget_class, rate_entered);
  gtk_widget_class_bind_template_callback (widget_class, fill_cell);
  gtk_widget_class_bind_template_callback (widget_class, clear_cell);
  gtk_widget_class_bind_template_callback (widget_class, add_noise);
  gtk_widget_class_bind_template_callback (widget_class, invert_cue);
  gtk_widget_class_bind_template_callback (widget_class, erase_cue);
}

static void
what_if_panel_init (WhatIfPanel *self)
{
  self->entries = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  entry_steer_run (self->rate_entry);
}
