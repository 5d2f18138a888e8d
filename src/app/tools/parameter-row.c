#include "app/tools/parameter-row.h"

#include "app/run/loads.h"
#include "app/tools/rate-slider.h"
#include "app/widgets/widgets.h"
#include "core/number-text.h"

typedef struct
{
  GtkWidget *(*make) (ParameterRow *self);
  void (*show) (ParameterRow *self, const char *given, const char *used);
  gboolean is_wide; /* it goes under its label */
} Control;

struct _ParameterRow
{
  GtkBox parent_instance;

  Run *run;
  const Parameter *parameter;
  const Control *kind;
  GtkWidget *control;
  GtkWidget *slider;
  GtkWidget *problem;
  char *entry_text; /* as it was last shown or applied */
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (ParameterRow, parameter_row, GTK_TYPE_BOX)

static void
apply (ParameterRow *self, const char *value)
{
  if (!self->is_showing)
    run_set_setting (self->run, self->parameter->name, value);
}

static void
show_problem (ParameterRow *self, gboolean has_problem)
{
  g_autofree char *range = parameter_describe_range_on_screen (self->parameter);
  /* Translators: a range, such as "a whole number from 1 to 100". */
  g_autofree char *sentence = g_strdup_printf (_ ("It must be %s."), range ?: "");

  gtk_label_set_text (GTK_LABEL (self->problem), sentence);
  gtk_widget_set_visible (self->problem, has_problem);
  widget_set_css_class (self->control, "error", has_problem);
}

static void
remember_text (ParameterRow *self)
{
  g_free (self->entry_text);
  self->entry_text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->control)));
}

static void
entry_activated (ParameterRow *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->control));
  g_autofree char *value = g_strstrip (g_strdup (text));
  double number;

  if (self->parameter->type == PARAMETER_NUMBER && number_parse_typed (value, &number))
    {
      g_free (value);
      value = g_strdup (number_exact (number).text);
    }

  gboolean is_valid = *value == '\0' || parameter_check (self->parameter, value, NULL);
  show_problem (self, !is_valid);
  if (!is_valid || g_strcmp0 (text, self->entry_text) == 0)
    return;
  remember_text (self);
  apply (self, *value != '\0' ? value : NULL);
}

static GtkWidget *
make_entry (ParameterRow *self)
{
  GtkWidget *entry = number_entry_new (_ (self->parameter->label));

  gtk_entry_set_input_purpose (GTK_ENTRY (entry), GTK_INPUT_PURPOSE_FREE_FORM);
  follow (entry, "activate", entry_activated, self);
  entry_steer_run (entry);
  return entry;
}

static char *
value_for_people (const Parameter *parameter, const char *value, int digits)
{
  double number;

  if (value != NULL && parameter->type == PARAMETER_NUMBER && number_parse (value, &number))
    return g_strdup (number_rounded (number, digits).text);
  return g_strdup (value ?: "");
}

static void
show_entry (ParameterRow *self, const char *given, const char *used)
{
  g_autofree char *text = value_for_people (self->parameter, given, 10);
  g_autofree char *automatic = value_for_people (self->parameter, given == NULL ? used : NULL, 3);

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->control),
                                  *automatic != '\0' && !g_str_equal (automatic, "auto") ? automatic : _ ("auto"));
  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self->control))))
    gtk_editable_set_text (GTK_EDITABLE (self->control), text);
  remember_text (self);
  show_problem (self, FALSE);
}

static void
choice_made (ParameterRow *self)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control));

  if (index != GTK_INVALID_LIST_POSITION)
    apply (self, self->parameter->choices[index].value);
}

static const char *
choice_label (const ParameterChoice *choice)
{
  return choice->label != NULL ? _ (choice->label) : choice->value;
}

static GtkWidget *
make_drop_down (ParameterRow *self)
{
  GtkStringList *labels = gtk_string_list_new (NULL);

  for (const ParameterChoice *choice = self->parameter->choices; choice->value != NULL; choice++)
    gtk_string_list_append (labels, choice_label (choice));

  GtkWidget *drop_down = narrow_drop_down_new (labels, _ (self->parameter->label));
  follow (drop_down, "notify::selected", choice_made, self);
  return drop_down;
}

static void
show_drop_down (ParameterRow *self, const char *given, const char *used)
{
  for (guint i = 0; self->parameter->choices[i].value != NULL; i++)
    if (g_strcmp0 (self->parameter->choices[i].value, given ?: used) == 0)
      gtk_drop_down_set_selected (GTK_DROP_DOWN (self->control), i);
}

static void
switched (ParameterRow *self)
{
  apply (self, gtk_switch_get_active (GTK_SWITCH (self->control)) ? "on" : "off");
}

static GtkWidget *
make_switch (ParameterRow *self)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);

  widget_set_accessible_name (toggle, _ (self->parameter->label));
  follow (toggle, "notify::active", switched, self);
  return toggle;
}

static void
show_switch (ParameterRow *self, const char *given, const char *used)
{
  gtk_switch_set_active (GTK_SWITCH (self->control), g_strcmp0 (used, "on") == 0);
}

static const Control *
control_for (const Parameter *parameter)
{
  static const Control entry = { make_entry, show_entry }, toggle = { make_switch, show_switch };
  static const Control drop_down = { make_drop_down, show_drop_down, TRUE };

  if (parameter->type == PARAMETER_CHOICE)
    return &drop_down;
  return parameter->type == PARAMETER_FLAG ? &toggle : &entry;
}

static void
try_next_seed (ParameterRow *self)
{
  double seed = settings_get_number (run_get_setup (self->run)->settings, seed_parameter.name, 0);

  apply (self, number_exact (seed < seed_parameter.maximum ? seed + 1 : 1).text);
}

static GtkWidget *
make_next_seed_button (ParameterRow *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "view-refresh-symbolic", "tooltip-text",
                                    _ ("Try the next seed"), "focus-on-click", FALSE, NULL);

  widget_name_controls (button);
  follow (button, "clicked", try_next_seed, self);
  return button;
}

GtkWidget *
parameter_row_new (Run *run, const Parameter *parameter)
{
  ParameterRow *self =
      g_object_new (CHALKNET_TYPE_PARAMETER_ROW, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  self->run = run;
  self->parameter = parameter;
  self->kind = control_for (parameter);
  self->control = self->kind->make (self);
  self->problem = wrapping_label_new (NULL);
  g_object_set (self->problem, "visible", FALSE, "css-classes", (const char *[]){ "error", "caption", NULL }, NULL);
  gtk_widget_set_name (GTK_WIDGET (self), parameter->name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), parameter->help != NULL ? _ (parameter->help) : NULL);

  gtk_box_append (GTK_BOX (self), GTK_WIDGET (line));
  gtk_box_append (line, wrapping_label_new (_ (parameter->label)));
  if (parameter == &seed_parameter)
    gtk_box_append (line, make_next_seed_button (self));
  gtk_box_append (self->kind->is_wide ? GTK_BOX (self) : line, self->control);
  gtk_box_append (GTK_BOX (self), self->problem);
  if (g_str_equal (parameter->name, "rate"))
    gtk_box_append (GTK_BOX (self), self->slider = rate_slider_new (run, parameter));
  return GTK_WIDGET (self);
}

void
parameter_row_show (ParameterRow *self, const Snapshot *snapshot)
{
  const Setup *setup = snapshot->setup;
  const char *name = self->parameter->name;

  self->is_showing = TRUE;
  self->kind->show (self, settings_get (setup->given, name),
                    settings_get (setup->settings, name) ?: self->parameter->fallback);
  if (self->slider != NULL)
    rate_slider_show (CHALKNET_RATE_SLIDER (self->slider), snapshot);
  gtk_widget_set_visible (GTK_WIDGET (self), settings_make_relevant (setup->settings, self->parameter));
  self->is_showing = FALSE;
}

static void
parameter_row_finalize (GObject *object)
{
  g_free (CHALKNET_PARAMETER_ROW (object)->entry_text);
  G_OBJECT_CLASS (parameter_row_parent_class)->finalize (object);
}

static void
parameter_row_class_init (ParameterRowClass *class)
{
  G_OBJECT_CLASS (class)->finalize = parameter_row_finalize;
}

static void
parameter_row_init (ParameterRow *self)
{
}
