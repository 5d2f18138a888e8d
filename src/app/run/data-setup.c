#include "app/run/data-setup.h"

#include "dataset/table/builtin.h"

/* An option and perhaps its value, in brackets or not. */
#define OPTION_PATTERN "( \\()?(?<![^ (])--([a-z]+)(?: (merge|exact|yes|no)\\b)?(?(1)\\))"

Settings *
settings_with_an_algorithm (const Settings *given, const char *source)
{
  const Builtin *builtin = source != NULL ? builtin_for_source (source) : NULL;
  g_autoptr (Settings) suggested = settings_copy (given);
  Settings *settings = settings_copy (given);

  if (builtin != NULL)
    builtin_suggest (builtin, NULL, suggested);
  settings_set (settings, "algorithm", settings_get (suggested, "algorithm") ?: DEFAULT_ALGORITHM);
  return settings;
}

static Setup *
set_up (Table *table, const char *source, const Settings *given, Progress *progress, GError **error)
{
  return table != NULL ? setup_new (table, source, given, NULL, progress, error)
                       : setup_load (source, given, progress, error);
}

Setup *
setup_new_or_default (Table *table, const char *source, const Settings *given, char **warning, Progress *progress,
                      GError **error)
{
  g_autoptr (GError) refusal = NULL;
  Setup *setup = set_up (table, source, given, progress, &refusal);

  if (setup != NULL)
    return setup;

  g_autoptr (Settings) plain = settings_copy (given);
  const Algorithm *refuser = algorithm_find (settings_get (given, "algorithm"), NULL);
  if (refuser != NULL)
    settings_forget (plain, refuser->learner->parameters);
  settings_set (plain, "algorithm", NULL);

  g_autoptr (Settings) fallback = settings_with_an_algorithm (plain, source);
  setup = set_up (table, source, fallback, progress, error);
  if (setup != NULL)
    /* Translators: why one algorithm cannot learn this data, then the name of another. */
    *warning = g_strdup_printf (_ ("%s This algorithm is used instead: %s."), refusal->message, _ (setup->type->label));
  return setup;
}

void
settings_forget (Settings *self, ParameterList list)
{
  for (; *list != NULL; list++)
    settings_set (self, (*list)->name, NULL);
}

const Parameter *
data_parameter_find (const char *name)
{
  return parameter_find (reading_parameters, name) ?: parameter_find (role_parameters, name);
}

static const Parameter *
matched_parameter (const GMatchInfo *match)
{
  g_autofree char *name = g_match_info_fetch (match, 2);

  return data_parameter_find (name);
}

const Parameter *
message_find_remedy (const char *message)
{
  g_autoptr (GRegex) options = g_regex_new (OPTION_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (options, message, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    if (matched_parameter (match) != NULL)
      return matched_parameter (match);
  return NULL;
}

static gboolean
replace_option (const GMatchInfo *match, GString *out, gpointer unused)
{
  const Parameter *parameter = matched_parameter (match);
  g_autofree char *whole = g_match_info_fetch (match, 0), *value = g_match_info_fetch (match, 3);

  if (parameter == NULL)
    g_string_append (out, whole);
  if (parameter == NULL || whole[0] == ' ')
    return FALSE;

  g_autoptr (GString) control = g_string_new (_ (parameter->label));
  for (const ParameterChoice *choice = parameter->choices; choice != NULL && choice->value != NULL; choice++)
    if (g_strcmp0 (choice->value, value) == 0)
      g_string_append_printf (control, ": %s", _ (choice->label));
  /* Translators: quotation marks around the name of a control. */
  g_string_append_printf (out, _ ("“%s”"), control->str);
  return FALSE;
}

char *
message_for_window (const char *message)
{
  g_autoptr (GRegex) options = g_regex_new (OPTION_PATTERN, 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (message, -1);

  return g_regex_replace_eval (options, valid, -1, 0, 0, replace_option, NULL, NULL);
}
