#include "experiment/pinned-run.h"

#include "core/number-text.h"
#include "dataset/prepare/roles.h"
#include "dataset/table/builtin.h"

static void
pinned_run_clear (PinnedRun *self)
{
  g_free (self->name);
  g_free (self->data_name);
  settings_free (self->given);
  settings_free (self->settings);
  g_clear_pointer (&self->curve, g_array_unref);
}

PinnedRun *
pinned_run_new_empty (void)
{
  return shared_new (PinnedRun, pinned_run_clear);
}

PinnedRun *
pinned_run_new (const Snapshot *snapshot, const char *name)
{
  const Setup *setup = snapshot->setup;
  PinnedRun *self = pinned_run_new_empty ();

  *self = (PinnedRun){
    .name = g_strdup (name),
    .data_name = g_strdup (setup_data_name (setup)),
    .type = setup->type,
    .given = settings_copy (setup->given),
    .settings = settings_copy (setup->settings),
    .n_edits = snapshot->edits != NULL ? snapshot->edits->len : 0,
    .epochs = snapshot_cursor (snapshot)->epochs,
    .stop = snapshot_cursor (snapshot)->stop,
    .train = snapshot->train,
    .test = snapshot->test,
    .curve = g_array_copy (snapshot->curve),
  };
  return self;
}

static void
append_part (GString *name, const char *part)
{
  g_string_append_printf (name, "%s%s", name->len > 0 ? " · " : "", part);
}

static void
append_setting (GString *name, const Parameter *parameter, const char *value)
{
  double number;

  if (value == NULL)
    return;
  for (const ParameterChoice *choice = parameter->choices; choice != NULL && choice->value != NULL; choice++)
    if (g_str_equal (choice->value, value) && choice->label != NULL)
      {
        append_part (name, _ (choice->label));
        return;
      }

  g_autofree char *label = g_utf8_strdown (_ (parameter->label), -1);
  append_part (name, label);
  g_string_append_printf (
      name, " %s",
      parameter->type == PARAMETER_NUMBER && number_parse (value, &number) ? number_rounded (number, 4).text : value);
}

char *
pinned_run_describe (const PinnedRun *self)
{
  if (self->name != NULL)
    return g_strdup (self->name);

  GString *name = g_string_new (_ (self->type->short_label));
  /* Rates are what a class compares most, so an automatic one is named too. */
  for (ParameterList parameter = self->type->parameters; *parameter != NULL; parameter++)
    if (*parameter != &seed_parameter)
      append_setting (
          name, *parameter,
          settings_get (g_str_equal ((*parameter)->name, "rate") ? self->settings : self->given, (*parameter)->name));
  append_setting (name, &seed_parameter, settings_get (self->given, seed_parameter.name));
  return g_string_free (name, FALSE);
}

/* An automatic value differs only because a chosen one does, so it is left out. */
static void
append_difference (GString *name, const Parameter *parameter, const PinnedRun *self, const GPtrArray *rivals)
{
  const char *value = settings_get (self->settings, parameter->name);
  gboolean differs = FALSE, is_chosen = FALSE;

  for (guint i = 0; i < rivals->len; i++)
    {
      const PinnedRun *rival = rivals->pdata[i];

      differs |= g_strcmp0 (settings_get (rival->settings, parameter->name), value) != 0;
      is_chosen |= settings_get (rival->given, parameter->name) != NULL;
    }
  if (differs && is_chosen)
    append_setting (name, parameter, value ?: parameter->fallback);
}

/* @self is one of @all. */
static char *
name_differences (const PinnedRun *self, const GPtrArray *all)
{
  if (self->name != NULL)
    return g_strdup (self->name);

  const ParameterList lists[] = { self->type->parameters, role_parameters, builtin_parameters };
  g_autoptr (GPtrArray) akin = g_ptr_array_new ();
  GString *name = g_string_new (NULL);

  for (guint i = 0; i < all->len; i++)
    if (((const PinnedRun *) all->pdata[i])->type == self->type)
      g_ptr_array_add (akin, all->pdata[i]);
  if (akin->len < all->len)
    append_part (name, _ (self->type->short_label));
  for (size_t i = 0; i < G_N_ELEMENTS (lists); i++)
    for (ParameterList parameter = lists[i]; *parameter != NULL; parameter++)
      if (*parameter != &seed_parameter)
        append_difference (name, *parameter, self, akin);
  append_difference (name, &seed_parameter, self, akin);
  if (self->n_edits > 0)
    append_part (name, _ ("changed by hand"));
  if (name->len == 0)
    append_part (name, _ (self->type->short_label));
  return g_string_free (name, FALSE);
}

char *
pinned_run_tell_apart (PinnedRun *const *runs, size_t n_runs, size_t index, const Snapshot *present)
{
  g_autoptr (PinnedRun) now = pinned_run_new (present, NULL);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  for (size_t i = 0; i <= n_runs; i++)
    g_ptr_array_add (all, i < n_runs ? runs[i] : now);

  g_autofree char *name = name_differences (runs[index], all);
  for (size_t i = 0; i < n_runs; i++)
    {
      g_autofree char *other = name_differences (runs[i], all);

      /* The number is its row in the table of results, and comes first since a long name loses its end. */
      if (i != index && g_str_equal (name, other))
        return g_strdup_printf ("%zu. %s", index + 1, name);
    }
  return g_steal_pointer (&name);
}

gboolean
pinned_run_equal (gconstpointer one, gconstpointer other)
{
  const GArray *ours = ((const PinnedRun *) one)->curve, *theirs = ((const PinnedRun *) other)->curve;

  return ours->len == theirs->len
         && (ours->len == 0 || memcmp (ours->data, theirs->data, ours->len * sizeof (CurvePoint)) == 0);
}
