#include "app/tools/model-panel.h"

#include "app/dialogs/model-report.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"

#define MAX_LISTED_COLUMNS 8

struct _ModelPanel
{
  AdwBin parent_instance;

  GtkBox *facts;
  GtkWidget *training_hint;
};

G_DEFINE_FINAL_TYPE (ModelPanel, model_panel, ADW_TYPE_BIN)

static void
add_fact (ModelPanel *self, const char *label, const char *value)
{
  if (value == NULL)
    return;

  GtkWidget *heading = wrapping_label_new (label);
  gtk_widget_add_css_class (heading, "dim-label");
  gtk_widget_set_margin_top (heading, 6);
  gtk_box_append (self->facts, heading);
  gtk_box_append (self->facts, wrapping_label_new (value));
}

static void
add_scores (ModelPanel *self, const char *label, const Scores *scores)
{
  g_autofree char *text = scores->n_rows > 0 ? scores_describe (scores) : NULL;

  add_fact (self, label, text);
}

static void
list_name (GString *list, size_t index, const char *name)
{
  g_autofree char *shown = text_abridge (name, MAX_SHOWN_NAME);

  if (index <= MAX_LISTED_COLUMNS)
    g_string_append_printf (list, "%s%s", index > 0 ? ", " : "", index < MAX_LISTED_COLUMNS ? shown : "…");
}

static void
describe_model (ModelPanel *self, const Model *model)
{
  g_autoptr (GString) inputs = g_string_new (NULL);
  g_autoptr (GString) targets = g_string_new (NULL);

  for (size_t i = 0; i < model->pipeline->n_columns; i++)
    list_name (inputs, i, model->pipeline->columns[i].name);
  for (size_t i = 0; i < model->pipeline->n_targets; i++)
    list_name (targets, i, model->pipeline->targets[i].name);
  add_fact (self, _ ("Data"), model->data_name);
  add_fact (self, _ ("Inputs"), inputs->str);
  add_fact (self, _ ("Target"), targets->str);
  add_scores (self, _ ("Training"), &model->train);
  add_scores (self, _ ("Test"), &model->test);
  gtk_widget_set_visible (self->training_hint, model->algorithm->learner->trains_on);
}

static const Model *
opened_model (Run *run)
{
  const Setup *setup = run_get_setup (run);

  return setup->dataset->table == NULL ? setup->model : NULL;
}

static void
leave_unless_needed (ModelPanel *self, Run *run)
{
  if (opened_model (run) == NULL && gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    prompt_show_panel (run, NULL);
}

static void
show_for_model (Run *run)
{
  if (opened_model (run) == NULL)
    return;

  ModelPanel *self = g_object_new (CHALKNET_TYPE_MODEL_PANEL, NULL);
  describe_model (self, opened_model (run));
  follow (run, "setup-changed", leave_unless_needed, self);
  prompt_show_panel (run, GTK_WIDGET (self));
}

void
model_panel_install (Run *run)
{
  g_signal_connect (run, "setup-changed", G_CALLBACK (show_for_model), NULL);
}

static void
model_panel_class_init (ModelPanelClass *class)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class), UI_RESOURCE ("model-panel.ui"));
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (class), ModelPanel, facts);
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (class), ModelPanel, training_hint);
}

static void
model_panel_init (ModelPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
