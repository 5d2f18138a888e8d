#include "app/study/study-form.h"

#include "app/widgets/widgets.h"

#include <math.h>

typedef struct
{
  GtkWidget *parameter, *values;
} AxisControls;

struct _StudyForm
{
  GtkBox parent_instance;

  Setup *setup;
  GPtrArray *offered; /* Parameter, after a NULL for "nothing" */
  AxisControls axes[MAX_STUDY_AXES];
  GtkWidget *seeds, *folds, *count;
};

G_DEFINE_FINAL_TYPE (StudyForm, study_form, GTK_TYPE_BOX)

static const Parameter *
chosen_parameter (const StudyForm *self, size_t axis)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->axes[axis].parameter));

  return index < self->offered->len ? self->offered->pdata[index] : NULL;
}

static void
propose (GString *text, const Parameter *parameter, const char *value)
{
  double number;

  if (parameter_check (parameter, value, NULL))
    g_string_append_printf (
        text, "%s%s", text->len > 0 ? "; " : "",
        parameter->type == PARAMETER_NUMBER && number_parse (value, &number) ? number_rounded (number, 3).text : value);
}

static void
propose_numbers (GString *text, const Parameter *parameter, double present)
{
  static const double factors[] = { 0.2, 1, 2, 4 }, shares[] = { 0, 0.2, 0.5, 0.9 }, counts[] = { 1, 2, 4, 8 };

  for (size_t i = 0; i < G_N_ELEMENTS (factors); i++)
    {
      double value = present > 0 ? present * factors[i] : parameter->maximum <= 1 ? shares[i] : counts[i];

      if (parameter->type == PARAMETER_NUMBER || value >= 1)
        propose (text, parameter, number_exact (parameter->type == PARAMETER_NUMBER ? value : round (value)).text);
    }
}

static char *
propose_values (const Setup *setup, const Parameter *parameter)
{
  GString *text = g_string_new (parameter->type == PARAMETER_FLAG ? "off; on" : "");
  size_t sizes[PARAMETER_MAX_SIZES] = { 0 };

  if (g_str_equal (parameter->name, "algorithm"))
    {
      for (const Algorithm *const *each = algorithm_list; *each != NULL; each++)
        if (((*each)->learner->tasks & pipeline_task (setup->dataset->pipeline))
            && (*each)->learner->stores_patterns == setup->type->stores_patterns)
          propose (text, parameter, (*each)->learner->name);
    }
  else if (parameter->type == PARAMETER_CHOICE)
    for (const ParameterChoice *choice = parameter->choices; choice->value != NULL; choice++)
      propose (text, parameter, choice->value);
  else if (parameter->type == PARAMETER_SIZES)
    {
      settings_get_sizes (setup->settings, parameter->name, sizes);
      g_string_printf (text, "%zu; %zu", MAX (sizes[0] / 2, 2), MAX (sizes[0], 4));
    }
  else if (parameter->type != PARAMETER_FLAG)
    propose_numbers (text, parameter, settings_get_number (setup->settings, parameter->name, 0));
  return g_string_free (text, FALSE);
}

/* A comma is a decimal mark, or parts two layers, unless a space follows it. */
static gboolean
read_axis (const StudyForm *self, size_t axis, StudyPlan *plan, GError **error)
{
  const Parameter *parameter = chosen_parameter (self, axis);
  if (parameter == NULL)
    return TRUE;

  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->axes[axis].values));
  g_auto (GStrv) values = g_regex_split_simple (";|,?\\s+", typed, 0, 0);
  g_autoptr (GString) text = g_string_new (parameter->name);
  double number;

  g_string_append_c (text, '=');
  for (char **value = values; *value != NULL; value++)
    g_string_append_printf (text, "%s;",
                            parameter->type == PARAMETER_NUMBER && number_parse_typed (*value, &number)
                                ? number_exact (number).text
                                : *value);
  return study_plan_vary (plan, text->str, error);
}

StudyPlan *
study_form_read (StudyForm *self, GError **error)
{
  g_autoptr (StudyPlan) plan = study_plan_new ();
  g_autofree char *seeds = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->seeds))));
  g_autofree char *folds = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->folds))));

  if (!read_axis (self, 0, plan, error) || !read_axis (self, 1, plan, error)
      || !study_plan_set_seeds (plan, seeds, error) || (folds[0] != '\0' && !study_plan_set_folds (plan, folds, error)))
    return NULL;
  return g_steal_pointer (&plan);
}

static void
count_runs (StudyForm *self)
{
  g_autoptr (StudyPlan) plan = study_form_read (self, NULL);
  size_t count = plan != NULL ? study_plan_count_cells (plan) * study_plan_count_repeats (plan) : 0;
  g_autofree char *text = g_strdup_printf (ngettext ("%zu run", "%zu runs", count), count);

  gtk_label_set_text (GTK_LABEL (self->count), plan != NULL ? text : "");
}

static void
parameter_chosen (StudyForm *self, GParamSpec *property, GtkWidget *drop_down)
{
  size_t axis = drop_down == self->axes[1].parameter;
  const Parameter *parameter = chosen_parameter (self, axis);
  g_autofree char *values = parameter != NULL ? propose_values (self->setup, parameter) : g_strdup ("");

  gtk_editable_set_text (GTK_EDITABLE (self->axes[axis].values), values);
  gtk_widget_set_sensitive (self->axes[axis].values, parameter != NULL);
  count_runs (self);
}

/* FALSE if it is not offered. */
static gboolean
choose (StudyForm *self, size_t axis, const char *name)
{
  guint index = self->offered->len - 1;

  while (index > 0 && g_strcmp0 (((const Parameter *) self->offered->pdata[index])->name, name) != 0)
    index--;
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->axes[axis].parameter), index);
  parameter_chosen (self, NULL, self->axes[axis].parameter);
  return index > 0;
}

static void
offer_list (StudyForm *self, ParameterList list)
{
  for (; list != NULL && *list != NULL; list++)
    if ((*list)->type != PARAMETER_TEXT && *list != &seed_parameter)
      g_ptr_array_add (self->offered, (gpointer) *list);
}

void
study_form_offer (StudyForm *self, Setup *setup)
{
  g_autoptr (Setup) old = g_steal_pointer (&self->setup);
  const Builtin *builtin = setup->source != NULL ? builtin_for_source (setup->source) : NULL;

  self->setup = shared_ref (setup);
  if (old != NULL && old->type == setup->type && g_str_equal (setup_data_name (old), setup_data_name (setup)))
    return;
  g_ptr_array_set_size (self->offered, 1);
  offer_list (self, setup->type->parameters);
  g_ptr_array_add (self->offered, (gpointer) parameter_find (run_parameters, "algorithm"));
  offer_list (self, builtin != NULL ? builtin->parameters : NULL);
  offer_list (self, role_parameters);

  g_autoptr (GtkStringList) labels = gtk_string_list_new ((const char *[]){ C_ ("to vary", "Nothing"), NULL });
  for (guint i = 1; i < self->offered->len; i++)
    gtk_string_list_append (labels, _ (((const Parameter *) self->offered->pdata[i])->label));
  for (size_t axis = 0; axis < MAX_STUDY_AXES; axis++)
    gtk_drop_down_set_model (GTK_DROP_DOWN (self->axes[axis].parameter), G_LIST_MODEL (labels));
  if (!choose (self, 0, "rate"))
    choose (self, 0, "algorithm");
  choose (self, 1, "hidden");
  gtk_editable_set_text (GTK_EDITABLE (self->seeds), setup->dataset->train->is_small ? "20" : "5");
  gtk_editable_set_text (GTK_EDITABLE (self->folds), "");
}

void
study_form_show (StudyForm *self, const StudyPlan *plan)
{
  for (size_t axis = 0; axis < MAX_STUDY_AXES; axis++)
    if (choose (self, axis, axis < plan->n_axes ? plan->axes[axis].name : NULL))
      {
        g_autofree char *values = g_strjoinv ("; ", plan->axes[axis].values);

        gtk_editable_set_text (GTK_EDITABLE (self->axes[axis].values), values);
      }
  gtk_editable_set_text (GTK_EDITABLE (self->seeds), number_exact ((double) plan->n_seeds).text);
  gtk_editable_set_text (GTK_EDITABLE (self->folds),
                         plan->n_folds > 0 ? number_exact ((double) plan->n_folds).text : "");
}

static void
entered (StudyForm *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.study-run", NULL);
}

static GtkWidget *
add_entry (StudyForm *self, const char *label, const char *name, int width, int most_width)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", width, "max-width-chars", most_width, "tooltip-text", name, NULL);

  widget_set_accessible_name (entry, name);
  gtk_box_append (GTK_BOX (self), gtk_label_new (label));
  gtk_box_append (GTK_BOX (self), entry);
  follow (entry, "changed", count_runs, self);
  follow (entry, "activate", entered, self);
  return entry;
}

static void
study_form_finalize (GObject *object)
{
  StudyForm *self = CHALKNET_STUDY_FORM (object);

  shared_unref (self->setup);
  g_ptr_array_unref (self->offered);
  G_OBJECT_CLASS (study_form_parent_class)->finalize (object);
}

static void
study_form_class_init (StudyFormClass *class)
{
  G_OBJECT_CLASS (class)->finalize = study_form_finalize;
}

static void
study_form_init (StudyForm *self)
{
  self->offered = g_ptr_array_new ();
  gtk_box_set_spacing (GTK_BOX (self), 6);
  for (size_t axis = 0; axis < MAX_STUDY_AXES; axis++)
    {
      AxisControls *controls = &self->axes[axis];

      controls->parameter = narrow_drop_down_new (gtk_string_list_new (NULL), axis == 0 ? _ ("First setting to vary")
                                                                                        : _ ("Second setting to vary"));

      /* Translators: a line of controls reads "Vary [rate] over [0.1; 0.5] and [hidden neurons] over [2; 4]". */
      gtk_box_append (GTK_BOX (self), gtk_label_new (axis == 0 ? C_ ("study", "Vary") : C_ ("study", "and")));
      gtk_box_append (GTK_BOX (self), controls->parameter);
      controls->values =
          add_entry (self, C_ ("study", "over"), _ ("Values, with semicolons between"), 4, axis == 0 ? 9 : 7);
      gtk_widget_set_hexpand (controls->values, axis == 0);
      gtk_widget_set_hexpand (controls->parameter, TRUE);
      follow (controls->parameter, "notify::selected", parameter_chosen, self);
    }
  self->seeds = add_entry (self, _ ("Seeds"), _ ("How many seeds each setting is tried with"), 3, 3);
  self->folds = add_entry (self, _ ("Folds"), _ ("Folds of cross-validation, such as 5; empty for none"), 3, 3);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->folds), "—");
  self->count = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (self->count, "dim-label");
  gtk_box_append (GTK_BOX (self), self->count);
}
