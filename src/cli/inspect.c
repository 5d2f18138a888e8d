#include "cli/command.h"
#include "cli/terminal.h"
#include "core/number-text.h"
#include "dataset/table/builtin.h"
#include "dataset/table/notes.h"
#include "model/json.h"

#include <math.h>

#define SHOWN_LABELS 8
G_STATIC_ASSERT (SHOWN_LABELS <= HISTOGRAM_BINS);

static void
add_column (cJSON *json, const Column *column, const ColumnRole *role)
{
  json_add_text (json, "name", column->name);
  json_add_text (json, "type", column_type_name (column->type));
  json_add_text (json, "role", role_name (role->role));
  if (role->reason != NULL)
    json_add_text (json, "reason", role->reason);
  json_add_number (json, "missing", role->summary.n_missing);
  if (column->type == COLUMN_NUMBER)
    {
      json_add_number (json, "mean", role->summary.mean);
      json_add_number (json, "low", role->summary.low);
      json_add_number (json, "high", role->summary.high);
    }
  else if (column->type == COLUMN_TEXT)
    json_add_number (json, "distinct", column->n_labels);
}

static GString *
describe_as_json (const Roles *roles)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();

  json_add_number (json, "rows", roles->table->n_rows);
  json_add_text (json, "task", roles->classes != NULL ? "classification" : "regression");
  json_add_texts (json, "classes", roles->classes);

  cJSON *columns = cJSON_AddArrayToObject (json, "columns");
  for (size_t i = 0; i < roles->table->n_columns; i++)
    add_column (json_add (columns, NULL, cJSON_CreateObject ()), &roles->table->columns[i], &roles->columns[i]);
  return json_print (json);
}

static char *
join_labels (char *const *labels, const size_t *rows_each, size_t count)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < MIN (count, SHOWN_LABELS); i++)
    {
      g_autofree char *label = excerpt (labels[i], -1);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", label);
      if (rows_each != NULL)
        g_string_append_printf (text, " (%zu)", rows_each[i]);
    }
  return g_string_free (g_string_append (text, count > SHOWN_LABELS ? ", …" : ""), FALSE);
}

static char *
draw_histogram (const ColumnSummary *summary)
{
  static const char *const bars[] = { " ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };
  GString *text = g_string_new (NULL);
  size_t fullest = 1;

  for (size_t i = 0; i < summary->n_bins; i++)
    fullest = MAX (fullest, summary->bins[i]);
  for (size_t i = 0; i < summary->n_bins; i++)
    g_string_append (text, bars[(summary->bins[i] * (G_N_ELEMENTS (bars) - 1) + fullest - 1) / fullest]);
  return g_string_free (text, FALSE);
}

static char *
describe_values (const Column *column, const ColumnRole *role)
{
  const ColumnSummary *summary = &role->summary;

  if (role->reason != NULL)
    return g_strdup (role->reason);
  if (column->type == COLUMN_TEXT)
    return join_labels (column->labels, summary->bins, column->n_labels);
  if (column->type == COLUMN_DATE || isnan (summary->mean))
    return g_strdup ("");
  /* Translators: the least number of a column, the greatest, and their mean. */
  return g_strdup_printf (_ ("%s to %s, mean %s"), number_rounded (summary->low, 6).text,
                          number_rounded (summary->high, 6).text, number_rounded (summary->mean, 4).text);
}

static void
append_columns (GString *out, const Roles *roles)
{
  const char *headings[] = { "#", _ ("Column"), _ ("Type"), _ ("Role"), _ ("Missing"), _ ("Histogram"), _ ("Values") };
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);

  for (size_t i = 0; i < G_N_ELEMENTS (headings); i++)
    g_ptr_array_add (cells, g_strdup (headings[i]));
  for (size_t i = 0; i < roles->table->n_columns; i++)
    {
      const Column *column = &roles->table->columns[i];
      const ColumnRole *role = &roles->columns[i];

      g_ptr_array_add (cells, g_strdup_printf ("%zu", i + 1));
      g_ptr_array_add (cells, g_strdup (column->name));
      g_ptr_array_add (cells, g_strdup (column_type_label (column->type)));
      g_ptr_array_add (cells, g_strdup (role_label (role->role)));
      g_ptr_array_add (cells, g_strdup_printf ("%zu", role->summary.n_missing));
      g_ptr_array_add (cells, draw_histogram (&role->summary));
      g_ptr_array_add (cells, describe_values (column, role));
    }
  terminal_append_table (out, cells, G_N_ELEMENTS (headings));
}

static void
add_fact (GPtrArray *cells, const char *label, const char *value)
{
  if (value != NULL)
    {
      g_ptr_array_add (cells, g_strdup (label));
      g_ptr_array_add (cells, g_strdup (value));
    }
}

static void
add_reading_fact (GPtrArray *cells, const char *name, const char *value)
{
  const Parameter *parameter = parameter_find (reading_parameters, name);
  const char *shown = value;

  for (const ParameterChoice *choice = parameter->choices; choice != NULL && choice->value != NULL; choice++)
    if (g_strcmp0 (choice->value, value) == 0)
      shown = _ (choice->label);
  add_fact (cells, _ (parameter->label), shown);
}

static char *
describe_targets (const Roles *roles)
{
  g_autofree char *names = roles_describe_targets (roles);

  return roles->target_reason != NULL ? g_strdup_printf ("%s (%s)", names, roles->target_reason) : NULL;
}

static void
append_facts (GString *out, const Roles *roles)
{
  const Table *table = roles->table;
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *n_rows = g_strdup_printf ("%zu", table->n_rows);
  g_autofree char *classes = roles->classes != NULL ? join_labels (roles->classes, NULL, roles->n_classes) : NULL;
  g_autofree char *targets = describe_targets (roles);

  add_fact (cells, _ ("Data"), table->name);
  add_reading_fact (cells, "sheet", table->dialect.sheet);
  add_reading_fact (cells, "encoding", table->dialect.encoding);
  add_reading_fact (cells, "delimiter", table->dialect.delimiter);
  add_reading_fact (cells, "decimal", table->dialect.decimal);
  add_reading_fact (cells, "header", table->dialect.header);
  add_fact (cells, _ ("Rows"), n_rows);
  if (roles->problem == NULL)
    {
      add_fact (cells, _ ("Task"), classes != NULL ? _ ("Classification") : _ ("Regression"));
      add_fact (cells, _ ("Target"), targets);
    }
  add_fact (cells, _ ("Classes"), classes);
  terminal_append_table (out, cells, 2);
}

static GString *
describe_for_people (const Roles *roles)
{
  GString *text = g_string_new (NULL);

  append_facts (text, roles);
  append_columns (g_string_append_c (text, '\n'), roles);
  return text;
}

static Roles *
read_roles (const char *source, Settings *settings, GError **error)
{
  g_autoptr (ProgressBar) bar = progress_bar_new (_ ("Loading…"));

  algorithm_suggest_for_source (source, settings);

  g_autoptr (Table) table = table_read_source (source, settings, progress_bar_progress (bar), error);
  return table != NULL ? roles_new (table, settings, progress_bar_progress (bar), error) : NULL;
}

static gboolean
run (Invocation *invocation, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON, for programs") },
    { NULL },
  };

  if (!invocation_parse (invocation, entries, error))
    return FALSE;

  g_autoptr (Roles) roles = read_roles (invocation->operands[0], invocation->given, error);
  if (roles == NULL)
    return FALSE;
  terminal_print_notes (roles->notes);

  /* A person needs to see the columns to mend their roles; a program needs a whole answer or none. */
  if (roles->problem == NULL || !as_json)
    {
      g_autoptr (GString) text = as_json ? describe_as_json (roles) : describe_for_people (roles);

      if (!terminal_write (text, error))
        return FALSE;
    }
  if (roles->problem != NULL)
    g_propagate_error (error, g_error_copy (roles->problem));
  return roles->problem == NULL;
}

const Command inspect_command = {
  .name = "inspect",
  .usage = "DATA [--json]",
  .summary = N_ ("Shows how a data file is read: its columns, their types and their roles."),
  .min_operands = 1,
  .max_operands = 1,
  .options = OPTIONS_READING | OPTIONS_ROLES | OPTIONS_GENERATED,
  .run = run,
};
