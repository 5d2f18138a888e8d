#include "learn/algorithm.h"

#include "learn/balance.h"

#include <glib/gi18n.h>

/* Of those that can do one of @tasks. */
static char *
list_names (Task tasks)
{
  GString *names = g_string_new (NULL);

  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    if ((*algorithm)->learner->tasks & tasks)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*algorithm)->learner->name);
  return g_string_free (names, FALSE);
}

const Algorithm *
algorithm_find (const char *name, GError **error)
{
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    if (g_strcmp0 ((*algorithm)->learner->name, name) == 0)
      return *algorithm;

  g_autofree char *names = list_names (TASK_ANY);
  if (name == NULL)
    fail (error, CHALKNET_ERROR_USAGE, _ ("Choose one of these algorithms: %s."), names);
  else
    fail (error, CHALKNET_ERROR_USAGE, _ ("There is no algorithm “%s”. Choose one of: %s."), name, names);
  error_point_at (error, "algorithm");
  return NULL;
}

const char *
algorithm_default_name (gboolean for_patterns)
{
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    if ((*algorithm)->is_default && (*algorithm)->learner->stores_patterns == for_patterns)
      return (*algorithm)->learner->name;
  g_assert_not_reached ();
}

void
algorithm_suggest_for_source (const char *source, Settings *settings)
{
  const Algorithm *self = algorithm_find (settings_get (settings, "algorithm"), NULL);
  const Builtin *builtin = builtin_for_source (source);

  if (builtin != NULL)
    builtin_suggest (builtin, self != NULL ? self->suggestions : NULL, settings);
}

static gboolean
refuse_task (const LearnerType *type, Task task, GError **error)
{
  g_autofree char *names = list_names (task);

  if (task == TASK_CLUSTER)
    return fail (error, CHALKNET_ERROR_DATA, _ ("%s needs a target to learn, and these rows have none."),
                 _ (type->label));
  return fail (error, CHALKNET_ERROR_DATA,
               _ ("%s only sorts rows into classes, and this target is a quantity. These can predict it: %s."),
               _ (type->label), names);
}

gboolean
learner_type_prepare (const LearnerType *type, Settings *settings, const Samples *train, const Network *first,
                      GError **error)
{
  if (!settings_check (settings, type->parameters, error))
    return FALSE;
  if (!(type->tasks & samples_task (train)))
    return refuse_task (type, samples_task (train), error);
  if (balance_is_on (settings, train) && !balance_check (train, error))
    return FALSE;
  if (!type->prepare (settings, train, first, error))
    return FALSE;
  settings_suggest_fallbacks (settings, type->parameters);
  return TRUE;
}
