#include "app/data/import-choice.h"

#include "app/widgets/widgets.h"
#include "core/number-text.h"
#include "dataset/table/notes.h"

#define COLUMNS_WITHOUT_SEARCH 20

struct _ImportChoice
{
  GtkBox parent_instance;

  const Parameter *parameter;
  ChoiceKind kind;
  GtkWidget *control;
  GPtrArray *values; /* of a drop-down's entries after the automatic one */
  char **sheets;     /* the workbook's, which stay on offer when the chosen one cannot be read */
  char *typed;       /* in an entry, as it was last shown or chosen */
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (ImportChoice, import_choice, GTK_TYPE_BOX)

static gboolean
is_named (const ImportChoice *self, const char *name)
{
  return g_str_equal (self->parameter->name, name);
}

static void
entry_selected (ImportChoice *self)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control));

  if (!self->is_showing && index != GTK_INVALID_LIST_POSITION)
    g_signal_emit_by_name (self, "chosen", index > 0 ? self->values->pdata[index - 1] : NULL);
}

/* What is no number is passed on too, so that the preview says what is allowed. */
static void
number_typed (ImportChoice *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->control))));
  double number;

  if (g_str_equal (text, self->typed ?: ""))
    return;
  g_free (self->typed);
  self->typed = g_strdup (text);
  if (number_parse_typed (text, &number))
    g_signal_emit_by_name (self, "chosen", number_exact (number).text);
  else
    g_signal_emit_by_name (self, "chosen", text[0] != '\0' ? text : NULL);
}

static char *
describe_automatic (const char *decision)
{
  /* Translators: what was decided without the user, such as "Comma". Room is short. */
  return decision != NULL ? g_strdup_printf (_ ("%s (auto)"), decision) : g_strdup (_ ("Automatic"));
}

static char *
number_for_people (const char *value)
{
  double number;

  return g_strdup (value != NULL && number_parse (value, &number) ? number_rounded (number, 10).text : value);
}

static void
show_number (ImportChoice *self, const char *given, const char *decided)
{
  g_autofree char *decision = number_for_people (given == NULL ? decided : NULL);
  g_autofree char *automatic = describe_automatic (decision), *text = number_for_people (given ?: "");

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->control), automatic);
  /* What is being typed stays. */
  if (g_str_equal (text, self->typed ?: ""))
    return;
  gtk_editable_set_text (GTK_EDITABLE (self->control), text);
  g_free (self->typed);
  self->typed = g_steal_pointer (&text);
}

static void
offer (ImportChoice *self, GPtrArray *labels, const char *value, const char *label)
{
  g_ptr_array_add (self->values, g_strdup (value));
  g_ptr_array_add (labels, excerpt (label, -1));
}

static void
list_offers (ImportChoice *self, const Table *table, GPtrArray *labels)
{
  g_ptr_array_set_size (self->values, 0);
  for (const ParameterChoice *choice = self->parameter->choices; choice != NULL && choice->value != NULL; choice++)
    offer (self, labels, choice->value, _ (choice->label));
  for (size_t i = 0; table != NULL && is_named (self, "target") && i < table->n_columns; i++)
    offer (self, labels, table->columns[i].name, table->columns[i].name);
  if (table != NULL && is_named (self, "sheet"))
    {
      g_strfreev (self->sheets);
      self->sheets = g_strdupv (table->dialect.sheets);
    }
  for (char **sheet = self->sheets; sheet != NULL && *sheet != NULL; sheet++)
    offer (self, labels, *sheet, *sheet);
}

/* A value that is not on offer, as the command line may give, is added. */
static guint
find_offer (ImportChoice *self, GPtrArray *labels, const char *value)
{
  guint index = self->values->len;

  if (!g_ptr_array_find_with_equal_func (self->values, value, g_str_equal, &index))
    offer (self, labels, value, value);
  return index + 1;
}

static gboolean
has_labels (GtkStringList *list, const GPtrArray *labels)
{
  for (guint i = 1; i < labels->len; i++)
    if (g_strcmp0 (gtk_string_list_get_string (list, i), labels->pdata[i]) != 0)
      return FALSE;
  return TRUE;
}

static void
show_list (ImportChoice *self, const Table *table, const char *given, const char *decided)
{
  GtkDropDown *drop_down = GTK_DROP_DOWN (self->control);
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (labels, NULL);
  list_offers (self, table, labels);

  guint index = (given ?: decided) != NULL ? find_offer (self, labels, given ?: decided) : 0;
  labels->pdata[0] = describe_automatic (given == NULL ? labels->pdata[index] : NULL);
  g_ptr_array_add (labels, NULL);

  if (has_labels (list, labels))
    gtk_string_list_splice (list, 0, 1, (const char *[]){ labels->pdata[0], NULL });
  else
    gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)), (const char **) labels->pdata);
  gtk_drop_down_set_selected (drop_down, given != NULL ? index : 0);
  gtk_drop_down_set_enable_search (drop_down, self->values->len > COLUMNS_WITHOUT_SEARCH);
}

static gboolean
applies (const ImportChoice *self, const Preview *preview, const char *given, const char *decided)
{
  if (self->kind == CHOICE_RARE && given == NULL)
    return FALSE;
  if (parameter_find (reading_parameters, self->parameter->name) == NULL)
    return TRUE;
  if (!preview_can_reread (preview))
    return FALSE;
  if (given != NULL || decided != NULL || is_named (self, "labels"))
    return TRUE;
  return preview->table == NULL && !is_named (self, "sheet");
}

void
import_choice_show (ImportChoice *self, const Preview *preview, const Parameter *remedy)
{
  const char *given = settings_get (preview->given, self->parameter->name);
  g_autofree char *decided = preview_decision (preview, self->parameter->name);

  /* The setting may name its targets by position, or name several. */
  if (is_named (self, "target") && given != NULL && decided != NULL && remedy != self->parameter)
    given = decided;

  self->is_showing = TRUE;
  if (GTK_IS_ENTRY (self->control))
    show_number (self, given, decided);
  else
    show_list (self, preview->table, given, decided);
  self->is_showing = FALSE;

  gtk_widget_set_visible (GTK_WIDGET (self), applies (self, preview, given, decided) || remedy == self->parameter);
  widget_set_css_class (GTK_WIDGET (self), "remedy", remedy == self->parameter);
  if (remedy == self->parameter)
    gtk_widget_grab_focus (self->control);
}

static GtkWidget *
make_control (ImportChoice *self)
{
  const char *label = _ (self->parameter->label);
  GtkWidget *control;

  if (self->parameter->type == PARAMETER_NUMBER || self->parameter->type == PARAMETER_INTEGER)
    {
      control = number_entry_new (label);
      follow (control, "activate", number_typed, self);
      entry_activate_on_leave (control);
      return control;
    }
  control = narrow_drop_down_new (gtk_string_list_new ((const char *[]){ _ ("Automatic"), NULL }), label);

  /* Searching needs an expression, and setting one replaces the factory. */
  g_autoptr (GtkListItemFactory) shortened = g_object_ref (gtk_drop_down_get_factory (GTK_DROP_DOWN (control)));
  g_autoptr (GtkExpression) text = gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  g_object_set (control, "expression", text, "factory", shortened, NULL);
  follow (control, "notify::selected", entry_selected, self);
  return control;
}

GtkWidget *
import_choice_new (const Parameter *parameter, ChoiceKind kind)
{
  ImportChoice *self = g_object_new (CHALKNET_TYPE_IMPORT_CHOICE, "spacing", 6, "name", parameter->name, NULL);

  self->parameter = parameter;
  self->kind = kind;
  self->control = make_control (self);
  gtk_widget_add_css_class (GTK_WIDGET (self), "import-choice");
  /* The help on free text is about how to type it. */
  if (parameter->type != PARAMETER_TEXT)
    gtk_widget_set_tooltip_text (GTK_WIDGET (self), _ (parameter->help));
  if (kind == CHOICE_QUESTION)
    gtk_widget_set_hexpand (self->control, TRUE);
  else
    gtk_box_append (GTK_BOX (self), wrapping_label_new (_ (parameter->label)));
  gtk_box_append (GTK_BOX (self), self->control);
  return GTK_WIDGET (self);
}

static void
import_choice_finalize (GObject *object)
{
  g_ptr_array_unref (CHALKNET_IMPORT_CHOICE (object)->values);
  g_strfreev (CHALKNET_IMPORT_CHOICE (object)->sheets);
  g_free (CHALKNET_IMPORT_CHOICE (object)->typed);
  G_OBJECT_CLASS (import_choice_parent_class)->finalize (object);
}

static void
import_choice_class_init (ImportChoiceClass *class)
{
  G_OBJECT_CLASS (class)->finalize = import_choice_finalize;
  g_signal_new ("chosen", CHALKNET_TYPE_IMPORT_CHOICE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
import_choice_init (ImportChoice *self)
{
  self->values = g_ptr_array_new_with_free_func (g_free);
}
