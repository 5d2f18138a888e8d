#include "learn/learner.h"

static const char *const grain_names[] = { "phase", "sample", "epoch" };

const char *
stop_reason_name (StopReason reason)
{
  static const char *const names[] = { NULL, "converged", "cycle", "no-gain", "limit", "diverged" };

  return names[reason];
}

const char *
grain_name (Grain grain)
{
  return grain_names[g_bit_nth_lsf (grain, -1)];
}

Grain
grain_from_name (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (grain_names); i++)
    if (g_strcmp0 (name, grain_names[i]) == 0)
      return 1 << i;
  return 0;
}

static char *
list_names (gboolean that_regress)
{
  GString *names = g_string_new (NULL);

  for (const LearnerType *const *type = learner_types; *type != NULL; type++)
    if (!that_regress || !(*type)->classifies_only)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*type)->name);
  return g_string_free (names, FALSE);
}

const LearnerType *
learner_type_find (const char *name, GError **error)
{
  for (const LearnerType *const *type = learner_types; *type != NULL; type++)
    if (g_strcmp0 ((*type)->name, name) == 0)
      return *type;

  g_autofree char *names = list_names (FALSE);
  if (name == NULL)
    fail (error, CHALKNET_ERROR_USAGE, _ ("Choose an algorithm with --algorithm: %s."), names);
  else
    fail (error, CHALKNET_ERROR_USAGE, _ ("There is no algorithm “%s”. Choose one of: %s."), name, names);
  return NULL;
}

gboolean
learner_type_prepare (const LearnerType *type, Settings *settings, const Samples *train, const Network *first,
                      GError **error)
{
  if (!settings_check (settings, type->parameters, error))
    return FALSE;

  if (type->classifies_only && train->n_classes == 0)
    {
      g_autofree char *names = list_names (TRUE);
      return fail (error, CHALKNET_ERROR_DATA,
                   _ ("%s only sorts rows into classes, and this target is a quantity. These can predict it: %s."),
                   _ (type->label), names);
    }

  if (!type->prepare (settings, train, first, error))
    return FALSE;
  settings_suggest_fallbacks (settings, type->parameters);
  return TRUE;
}

void
learner_free (Learner *self)
{
  if (self != NULL)
    self->type->destroy (self);
}
