#include "app/data/formula-dialog.h"

#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"
#include "dataset/table/builtin.h"
#include "dataset/table/expression.h"

static const char *const field_names[] = { "range", "points", "noise" };
#define N_FIELDS G_N_ELEMENTS (field_names)

struct _FormulaDialog
{
  AdwWindow parent_instance;

  Run *run;
  GtkWidget *formula, *fields[N_FIELDS];
  GtkBox *form;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (FormulaDialog, formula_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  FormulaDialog *dialog; /* a weak pointer */
  char *source, *warning;
  Settings *given;
  Setup *setup;
} Request;

static void
request_free (gpointer data)
{
  Request *self = data;

  g_clear_weak_pointer (&self->dialog);
  g_free (self->source);
  g_free (self->warning);
  settings_free (self->given);
  shared_unref (self->setup);
  g_free (self);
}

static void
show_problem (FormulaDialog *self, const GError *error)
{
  label_show_message (self->problem, error != NULL ? error->message : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  for (size_t i = 0; i < N_FIELDS; i++)
    widget_set_css_class (self->fields[i], "error", g_strcmp0 (error_parameter (error, 0), field_names[i]) == 0);
}

static gboolean
set_up (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  Request *self = data;

  self->setup = setup_new_or_default (NULL, self->source, self->given, &self->warning, progress, error);
  return self->setup != NULL;
}

static void
was_set_up (Run *run, gpointer data, const GError *error)
{
  Request *request = data;

  if (request->dialog == NULL || request->dialog->run == NULL)
    return;
  show_problem (request->dialog, error);
  if (error != NULL)
    return;
  gtk_window_close (GTK_WINDOW (request->dialog));
  run_load_setup (run, request->setup, request->warning, LOSES_ALL);
}

static const char *
typed_in (GtkWidget *entry)
{
  return gtk_editable_get_text (GTK_EDITABLE (entry));
}

/* The cursor goes to a mistake. */
static gboolean
check_formula (FormulaDialog *self)
{
  int place = -1;
  g_autoptr (GError) error = NULL;
  g_autoptr (Expression) formula = expression_new (typed_in (self->formula), &place, &error);

  show_problem (self, error);
  widget_set_css_class (self->formula, "error", formula == NULL);
  if (formula != NULL)
    return TRUE;
  gtk_widget_grab_focus (self->formula);
  gtk_editable_select_region (GTK_EDITABLE (self->formula), place, place < 0 ? -1 : place + 1);
  return FALSE;
}

static void
open_formula (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FormulaDialog *self = CHALKNET_FORMULA_DIALOG (widget);

  if (!check_formula (self))
    return;

  Request *request = g_new0 (Request, 1);
  g_set_weak_pointer (&request->dialog, self);
  request->source = g_strconcat (FORMULA_PREFIX, typed_in (self->formula), NULL);
  /* A curve needs the default algorithm's hidden layer, whatever learnt the data before. */
  request->given = expression_is_boolean (typed_in (self->formula))
                       ? run_carried_settings (self->run)
                       : settings_with_an_algorithm (NULL, request->source);
  for (size_t i = 0; i < N_FIELDS && gtk_widget_get_sensitive (GTK_WIDGET (self->form)); i++)
    {
      g_autofree char *value = g_strstrip (g_strdup (typed_in (self->fields[i])));

      if (parameter_find (builtin_parameters, field_names[i])->type != PARAMETER_TEXT)
        g_strdelimit (value, ",", '.');
      settings_set (request->given, field_names[i], value[0] != '\0' ? value : NULL);
    }
  job_start (self->run, NULL, set_up, was_set_up, request, request_free);
}

/* A truth table has no range. */
static void
formula_changed (FormulaDialog *self)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self->form), !expression_is_boolean (typed_in (self->formula)));
  widget_set_css_class (self->formula, "error", FALSE);
}

void
formula_dialog_present (Run *run)
{
  FormulaDialog *self = g_object_new (CHALKNET_TYPE_FORMULA_DIALOG, NULL);
  const Setup *setup = run_get_setup (run);
  gboolean goes_on = setup != NULL && setup->source != NULL && g_str_has_prefix (setup->source, FORMULA_PREFIX);
  g_autoptr (Settings) shown = settings_copy (goes_on ? setup->settings : NULL);

  self->run = g_object_ref (run);
  builtin_suggest (builtin_for_source (FORMULA_PREFIX), NULL, shown);
  for (size_t i = 0; i < N_FIELDS; i++)
    {
      const Parameter *parameter = parameter_find (builtin_parameters, field_names[i]);

      self->fields[i] = g_object_new (GTK_TYPE_ENTRY, "text", settings_get (shown, parameter->name),
                                      "activates-default", TRUE, "tooltip-text", _ (parameter->help), NULL);
      widget_set_accessible_name (self->fields[i], _ (parameter->label));
      form_append (self->form, _ (parameter->label), self->fields[i]);
    }
  g_signal_connect_object (self->formula, "changed", G_CALLBACK (formula_changed), self, G_CONNECT_SWAPPED);
  gtk_editable_set_text (GTK_EDITABLE (self->formula),
                         goes_on ? setup->source + strlen (FORMULA_PREFIX) : "sin(3*x)*exp(-x)");
  prompt_present (run, self);
  gtk_widget_grab_focus (self->formula);
}

static void
formula_dialog_dispose (GObject *object)
{
  g_clear_object (&CHALKNET_FORMULA_DIALOG (object)->run);
  G_OBJECT_CLASS (formula_dialog_parent_class)->dispose (object);
}

static void
formula_dialog_class_init (FormulaDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = formula_dialog_dispose;
  gtk_widget_class_install_action (widget_class, "formula.open", NULL, open_formula);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("formula-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, FormulaDialog, formula);
  gtk_widget_class_bind_template_child (widget_class, FormulaDialog, form);
  gtk_widget_class_bind_template_child (widget_class, FormulaDialog, problem);
}

static void
formula_dialog_init (FormulaDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
