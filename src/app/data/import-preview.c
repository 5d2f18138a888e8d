#include "app/data/import-preview.h"

#include "app/run/data-setup.h"
#include "core/number-text.h"
#include "dataset/table/builtin.h"

#include <math.h>

static void
preview_clear (Preview *self)
{
  g_free (self->source);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_free (self->name);
  settings_free (self->given);
  shared_unref (self->table);
  shared_unref (self->roles);
  shared_unref (self->setup);
  g_clear_error (&self->problem);
  g_free (self->warning);
}

Preview *
preview_new (const char *source, GBytes *bytes, const char *name, const Settings *given)
{
  Preview *self = shared_new (Preview, preview_clear);

  *self = (Preview){ g_strdup (source), bytes != NULL ? g_bytes_ref (bytes) : NULL, g_strdup (name),
                     settings_copy (given) };
  return self;
}

gboolean
preview_can_reread (const Preview *self)
{
  return self->bytes != NULL || (self->source != NULL && builtin_for_source (self->source) == NULL);
}

Preview *
preview_vary (const Preview *self, const Settings *given)
{
  Preview *next = preview_new (self->source, self->bytes, self->name, given);

  for (ParameterList parameter = reading_parameters; *parameter != NULL && preview_can_reread (self); parameter++)
    if (!settings_is (given, (*parameter)->name, settings_get (self->given, (*parameter)->name)))
      return next;
  next->table = shared_ref (self->table);
  return next;
}

static gboolean
set_up (Preview *self, Progress *progress, GError **error)
{
  if (self->table == NULL)
    self->table = self->bytes != NULL ? table_read_bytes (self->bytes, self->name, self->given, progress, error)
                                      : table_read_file (self->source, self->given, progress, error);
  if (self->table == NULL)
    return FALSE;

  if (settings_get (self->given, "weights") != NULL && self->source != NULL)
    self->setup = setup_load (self->source, self->given, progress, error);
  else
    self->setup = setup_new_or_default (self->table, self->source, self->given, &self->warning, progress, error);
  return self->setup != NULL;
}

gboolean
preview_make (Preview *self, Progress *progress, GError **error)
{
  set_up (self, progress, &self->problem);
  if (self->table != NULL)
    self->roles = roles_new (self->table, self->setup != NULL ? self->setup->settings : self->given, progress, NULL);
  return progress_report (progress, 1, error);
}

static char *
join_targets (const Roles *roles)
{
  GString *names = g_string_new (NULL);

  for (size_t i = 0; i < roles->table->n_columns; i++)
    if (roles->columns[i].role == ROLE_TARGET)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", roles->table->columns[i].name);
  return g_string_free (names, roles->n_targets == 0);
}

char *
preview_decision (const Preview *self, const char *name)
{
  if (self->table == NULL)
    return NULL;

  const Dialect *dialect = &self->table->dialect;
  const Dataset *dataset = self->setup != NULL ? self->setup->dataset : NULL;
  const char *const decisions[][2] = {
    { "encoding", dialect->encoding },
    { "delimiter", dialect->delimiter },
    { "decimal", dialect->decimal },
    { "header", dialect->header },
    { "sheet", dialect->sheet },
    { "task", dataset == NULL                      ? NULL
              : dataset->pipeline->classes != NULL ? "classification"
                                                   : "regression" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (decisions); i++)
    if (g_str_equal (decisions[i][0], name))
      return g_strdup (decisions[i][1]);
  if (g_str_equal (name, "target") && self->roles != NULL)
    return join_targets (self->roles);
  if (g_str_equal (name, "lags") && self->roles != NULL)
    return g_strdup_printf ("%zu", self->roles->lags);
  if (!g_str_equal (name, "test") || dataset == NULL)
    return NULL;

  double share = (double) dataset->test->n_rows / (double) (dataset->train->n_rows + dataset->test->n_rows);
  return g_strdup (number_exact (round (100 * share) / 100).text);
}

static void
append_count (GString *out, const char *format, size_t count)
{
  g_string_append (out, out->len > 0 ? " · " : "");
  g_string_append_printf (out, format, count);
}

char *
preview_summarise (const Preview *self)
{
  GString *out = g_string_new (NULL);
  size_t n_rows = self->table->n_rows, n_columns = self->table->n_columns, n_ignored = 0;

  append_count (out, ngettext ("%zu row", "%zu rows", n_rows), n_rows);
  append_count (out, ngettext ("%zu column", "%zu columns", n_columns), n_columns);
  for (size_t i = 0; i < n_columns; i++)
    n_ignored += self->roles->columns[i].role == ROLE_IGNORED;
  if (n_ignored > 0)
    /* Translators: a number of columns. */
    append_count (out, ngettext ("%zu ignored", "%zu ignored", n_ignored), n_ignored);
  if (self->setup == NULL)
    return g_string_free (out, FALSE);

  size_t n_classes = self->roles->n_classes, n_test = self->setup->dataset->test->n_rows;
  if (n_classes > 0)
    append_count (out, ngettext ("%zu class", "%zu classes", n_classes), n_classes);
  if (n_test > 0)
    append_count (out, ngettext ("%zu test row", "%zu test rows", n_test), n_test);
  return g_string_free (out, FALSE);
}

const GPtrArray *
preview_notes (const Preview *self)
{
  return self->setup != NULL ? self->setup->dataset->notes : self->roles->notes;
}

const Parameter *
problem_find_control (const GError *problem)
{
  for (size_t i = 0; error_parameter (problem, i) != NULL; i++)
    if (data_parameter_find (error_parameter (problem, i)) != NULL)
      return data_parameter_find (error_parameter (problem, i));
  return NULL;
}
