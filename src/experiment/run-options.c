#include "experiment/run-options.h"

#include "core/files.h"
#include "dataset/table/builtin.h"

#define HELP_WIDTH 79
#define HELP_INDENT "      "

static const Parameter *const seed_parameters[] = { &seed_parameter, NULL };

static const struct
{
  RunOptions option;
  const char *heading; /* NULL goes on under the one before */
  ParameterList parameters;
} sections[] = {
  { OPTIONS_READING, N_ ("Reading the file"), reading_parameters },
  { OPTIONS_ROLES, N_ ("Roles of the columns"), role_parameters },
  { OPTIONS_GENERATED, N_ ("Seed and built-in data"), seed_parameters },
  { OPTIONS_GENERATED, NULL, builtin_parameters },
  { OPTIONS_TRAINING, N_ ("Training"), run_parameters },
};

/* A script can pass these to every algorithm in turn. */
static const char *const always_accepted[] = { "seed", "stop", "epochs", "order", NULL };

static void
append_wrapped (GString *help, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  size_t column = 0;

  for (char **word = words; *word != NULL; word++)
    {
      size_t length = g_utf8_strlen (*word, -1);
      gboolean starts_line = column == 0 || column + 1 + length > HELP_WIDTH;

      g_string_append_printf (help, "%s%s", starts_line ? "\n" HELP_INDENT : " ", *word);
      column = (starts_line ? strlen (HELP_INDENT) : column + 1) + length;
    }
}

static void
describe_parameter (GString *help, const Parameter *parameter)
{
  static const char *const placeholders[] = {
    [PARAMETER_INTEGER] = " N", [PARAMETER_NUMBER] = " X", [PARAMETER_SIZES] = " N,N,…",
    [PARAMETER_CHOICE] = " ",   [PARAMETER_FLAG] = "",     [PARAMETER_TEXT] = " TEXT",
  };
  g_autoptr (GString) limits = g_string_new (NULL);
  g_autofree char *range = parameter_describe_range (parameter);

  g_string_append_printf (help, "  --%s%s", parameter->name, placeholders[parameter->type]);
  if (parameter->type == PARAMETER_CHOICE)
    for (const ParameterChoice *choice = parameter->choices; choice->value != NULL; choice++)
      g_string_append_printf (help, "%s%s", choice != parameter->choices ? "|" : "", choice->value);
  else if (parameter->type != PARAMETER_FLAG && range != NULL)
    /* Translators: follows an option's help; %s is such as "a number from 0 to 1". */
    g_string_append_printf (limits, _ ("It must be %s."), range);
  if (parameter->type != PARAMETER_FLAG && parameter->fallback != NULL)
    g_string_append_printf (g_string_append (limits, limits->len > 0 ? " " : ""), _ ("Default: %s."),
                            parameter->fallback);
  append_wrapped (help, _ (parameter->help != NULL ? parameter->help : parameter->label));
  append_wrapped (help, limits->str);
  g_string_append_c (help, '\n');
}

static gboolean
take_option (const char *option, const char *value, gpointer given, GError **error)
{
  settings_set (given, option + strlen ("--"), value != NULL ? value : "on");
  return TRUE;
}

typedef struct
{
  GOptionGroup *group;
  GString *help;
  GHashTable *by_name; /* the Parameter last described under each option's name */
} Options;

/* GOption can neither wrap its help nor list one name under several algorithms, so the entries are hidden. */
static void
add_entry (GOptionGroup *group, const Parameter *parameter)
{
  int flags = parameter->type == PARAMETER_FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME;
  const GOptionEntry entries[] = {
    { parameter->name, 0, G_OPTION_FLAG_HIDDEN | flags, G_OPTION_ARG_CALLBACK, (gpointer) take_option },
    { NULL },
  };

  g_option_group_add_entries (group, entries);
}

static void
add_parameters (Options *self, const char *heading, ParameterList parameters)
{
  g_autoptr (GString) repeated = g_string_new (NULL);

  if (heading != NULL)
    g_string_append_printf (self->help, "%s%s:\n", self->help->len > 0 ? "\n" : "", heading);
  for (const Parameter *parameter; (parameter = *parameters) != NULL; parameters++)
    {
      const Parameter *earlier = g_hash_table_lookup (self->by_name, parameter->name);

      if (earlier == NULL)
        add_entry (self->group, parameter);
      if (earlier == parameter)
        g_string_append_printf (repeated, "%s--%s", repeated->len > 0 ? ", " : "", parameter->name);
      else
        describe_parameter (self->help, parameter);
      g_hash_table_insert (self->by_name, (gpointer) parameter->name, (gpointer) parameter);
    }
  if (repeated->len > 0)
    g_string_append_printf (self->help, "  %s\n" HELP_INDENT "%s\n", repeated->str, _ ("As above."));
}

void
run_options_add (GOptionContext *context, RunOptions options, Settings *given)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) help = g_string_new (NULL);
  Options self = { g_option_group_new ("run", "", "", given, NULL), help, by_name };

  for (size_t i = 0; i < G_N_ELEMENTS (sections); i++)
    if (options & sections[i].option)
      add_parameters (&self, sections[i].heading != NULL ? _ (sections[i].heading) : NULL, sections[i].parameters);
  for (const Algorithm *const *algorithm = algorithm_list; (options & OPTIONS_TRAINING) && *algorithm != NULL;
       algorithm++)
    {
      g_autofree char *heading =
          g_strdup_printf ("%s (--algorithm %s)", _ ((*algorithm)->learner->label), (*algorithm)->learner->name);

      add_parameters (&self, heading, (*algorithm)->learner->parameters);
    }
  g_option_context_add_group (context, self.group);
  if (help->len > 0)
    g_option_context_set_description (context, help->str);
}

/* The first algorithm's parameter of this name. @owners gets the names of all that have one. */
static const Parameter *
find_among_learners (const char *name, GString *owners)
{
  const Parameter *first = NULL;

  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      const Parameter *parameter = parameter_find ((*algorithm)->learner->parameters, name);

      if (parameter != NULL && owners != NULL)
        g_string_append_printf (owners, "%s%s", first != NULL ? ", " : "", (*algorithm)->learner->name);
      first = first != NULL ? first : parameter;
    }
  return first;
}

static gboolean
check_for_algorithm (const Settings *given, const LearnerType *type, GError **error)
{
  for (size_t i = 0; i < settings_count (given); i++)
    {
      const char *name = settings_name_at (given, i);
      g_autoptr (GString) owners = g_string_new (NULL);
      const Parameter *foreign = find_among_learners (name, owners);

      if (foreign == NULL || parameter_find (type->parameters, name) != NULL)
        continue;
      if (!g_strv_contains (always_accepted, name))
        return fail (error, CHALKNET_ERROR_USAGE, _ ("--%s is not an option of %s. It belongs to: %s."), name,
                     type->name, owners->str);
      if (!parameter_check (foreign, settings_get (given, name), error))
        return FALSE;
    }
  return settings_check (given, type->parameters, error);
}

gboolean
run_options_check (const Settings *given, GError **error)
{
  const char *algorithm = settings_get (given, "algorithm");
  const Algorithm *chosen = NULL;

  if (algorithm != NULL && (chosen = algorithm_find (algorithm, error)) == NULL)
    return FALSE;
  for (size_t i = 0; i < G_N_ELEMENTS (sections); i++)
    if (!settings_check (given, sections[i].parameters, error))
      return FALSE;
  return chosen == NULL || check_for_algorithm (given, chosen->learner, error);
}

static gboolean
is_unused (const Setup *setup, const char *name)
{
  const Parameter *own = parameter_find (setup->type->parameters, name);
  const Builtin *builtin = setup->source != NULL ? builtin_for_source (setup->source) : NULL;

  if (own != NULL)
    return !settings_make_relevant (setup->settings, own);
  if (parameter_find (builtin_parameters, name) != NULL)
    return builtin == NULL || builtin->parameters == NULL || parameter_find (builtin->parameters, name) == NULL;
  return !g_str_equal (name, seed_parameter.name) && find_among_learners (name, NULL) != NULL;
}

GPtrArray *
run_options_list_unused (const Setup *setup, const Settings *given)
{
  GPtrArray *notes = notes_new ();

  for (size_t i = 0; i < settings_count (given); i++)
    if (is_unused (setup, settings_name_at (given, i)))
      notes_add (notes, _ ("--%s has no effect on this run."), settings_name_at (given, i));
  return notes;
}

gboolean
run_options_check_output (const Settings *given, const char *path, gboolean is_model, GError **error)
{
  return file_check_spares (path, settings_get (given, "test-file"), error)
         && (is_model || file_check_spares (path, settings_get (given, "weights"), error));
}
