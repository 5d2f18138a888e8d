#include "teach/lesson-run.h"

#include "core/number-text.h"
#include "core/system.h"
#include "dataset/table/builtin.h"
#include "experiment/former-defaults.h"

#include <gio/gio.h>

#define REBUILD_MICROSECONDS 100000

static gboolean
blame (const Lesson *self, const Element *element, const GError *fault, GError **error)
{
  if (g_error_matches (fault, CHALKNET_ERROR, CHALKNET_ERROR_CANCELLED))
    return fail (error, CHALKNET_ERROR_CANCELLED, "%s", fault->message);
  if (element == NULL)
    return fail (error, CHALKNET_ERROR_DATA, "%s", fault->message);
  return fail_on_line (error, self->name, element->line, "%s", fault->message);
}

/* Files are named relative to the lesson. */
static char *
resolve (const Lesson *self, const char *source)
{
  if (source == NULL || self->folder == NULL || !source_is_path (source))
    return g_strdup (source);
  return g_canonicalize_filename (source, self->folder);
}

/* A rate that suits one algorithm says nothing about another. */
static void
inherit_options (Settings *options, const Settings *run)
{
  const char *algorithm = settings_get (options, "algorithm");
  gboolean is_other = algorithm != NULL && !settings_is (run, "algorithm", algorithm);
  const Algorithm *left = is_other ? algorithm_find (settings_get (run, "algorithm"), NULL) : NULL;

  for (size_t i = 0; i < settings_count (run); i++)
    {
      const char *name = settings_name_at (run, i);

      if (left == NULL || g_str_equal (name, "seed") || parameter_find (left->learner->parameters, name) == NULL)
        settings_suggest (options, name, settings_get (run, name));
    }
}

static Settings *
gather_options (const Lesson *self, const Element *run, const Element *compare, char **source)
{
  Settings *options = settings_copy (compare != NULL ? compare->attributes : NULL);
  g_autofree char *weights = NULL, *test_file = NULL;

  inherit_options (options, run->attributes);
  weights = resolve (self, settings_get (options, "weights"));
  *source = resolve (self, settings_get (options, "data"));
  test_file = resolve (self, settings_get (options, "test-file"));
  settings_set (options, "weights", weights);
  settings_set (options, "test-file", test_file);
  settings_set (options, "data", NULL);
  former_defaults_choose (options, self->version);
  return options;
}

static const Parameter *
find_option (const LearnerType *type, const char *name)
{
  const ParameterList lists[] = {
    type->parameters,   run_parameters,     role_parameters,
    reading_parameters, builtin_parameters, (const Parameter *[]){ &seed_parameter, NULL }
  };
  const Parameter *found = NULL;

  for (size_t i = 0; i < G_N_ELEMENTS (lists) && found == NULL; i++)
    found = parameter_find (lists[i], name);
  return found;
}

static gboolean
check_options (const LearnerType *type, const Element *element, GError **error)
{
  for (size_t i = 0; i < settings_count (element->attributes); i++)
    {
      const char *name = settings_name_at (element->attributes, i);
      const Parameter *option = find_option (type, name);

      if (option == NULL && !g_str_equal (name, "data"))
        return fail (error, CHALKNET_ERROR_DATA, _ ("%s has no option “%s”."), _ (type->label), name);
      if (option != NULL && !parameter_check (option, settings_get (element->attributes, name), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
lies_within (const char *path, const char *folder)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) parent = g_file_new_for_path (folder);

  return g_file_has_prefix (file, parent);
}

/* A lesson may come from anybody, and shows what it reads to a class. Links are followed only once the name itself is
 * inside, so that the message does not tell what exists elsewhere. */
static gboolean
check_place (const Lesson *self, const char *path, GError **error)
{
  if (path == NULL)
    return TRUE;

  gboolean is_inside = self->folder != NULL && lies_within (path, self->folder);
  g_autofree char *real = is_inside ? system_real_path (path) : NULL;
  g_autofree char *real_folder = real != NULL ? system_real_path (self->folder) : NULL;

  if (is_inside && (real == NULL || (real_folder != NULL && lies_within (real, real_folder))))
    return TRUE;
  return fail (error, CHALKNET_ERROR_DATA,
               _ ("“%s” leads out of the lesson’s folder, so it is not read. Copy the file into that folder."), path);
}

static gboolean
check_source (const Lesson *self, const char *source, GError **error)
{
  if (source == NULL)
    return fail (error, CHALKNET_ERROR_DATA, _ ("<run> needs data, as in data=\"builtin:xor\"."));
  if (source_is_path (source) && !check_place (self, source, error))
    return FALSE;
  if (builtin_for_source (source) == NULL && !g_file_test (source, G_FILE_TEST_IS_REGULAR))
    return fail (error, CHALKNET_ERROR_DATA, _ ("There is no data set “%s”."), source);
  return TRUE;
}

/* A <layer> has each neuron's weights and then its bias, with semicolons between the neurons. Returns how many
 * neurons there are, or 0 for a fault. */
static size_t
read_layer (const Element *layer, GArray *numbers)
{
  g_auto (GStrv) units = g_strsplit (layer->text, ";", -1);
  size_t n_units = g_strv_length (units), width = 0;

  for (size_t unit = 0; unit < n_units; unit++)
    {
      g_auto (GStrv) words = g_strsplit (g_strstrip (units[unit]), " ", -1);
      double number;

      width = unit == 0 ? g_strv_length (words) : width;
      if (width < 2 || g_strv_length (words) != width)
        return 0;
      for (size_t i = 0; i < width; i++)
        if (number_parse_typed (words[i], &number))
          g_array_append_val (numbers, number);
        else
          return 0;
    }
  return n_units;
}

/* Leaves *@first NULL if @run gives no weights. */
static gboolean
read_first_weights (const Lesson *self, const Element *run, Network **first, GError **error)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  size_t n_layers = run->children->len, n_inputs = 0;
  g_autofree size_t *sizes = g_new (size_t, n_layers);
  const double *next;

  for (size_t i = 0; i < n_layers; i++)
    {
      const Element *layer = run->children->pdata[i];
      size_t start = numbers->len;

      sizes[i] = read_layer (layer, numbers);
      if (sizes[i] == 0 || (i > 0 && numbers->len - start != sizes[i] * (sizes[i - 1] + 1)))
        return fail_on_line (error, self->name, layer->line,
                             _ ("Give each neuron a weight for every input and then its bias, with semicolons between "
                                "the neurons."));
      n_inputs = i == 0 ? numbers->len / sizes[0] - 1 : n_inputs;
    }

  *first = n_layers > 0 ? network_new_with_layers (&bare_weights_type, n_inputs, sizes, n_layers, 0) : NULL;
  next = (const double *) numbers->data;
  for (size_t i = 0; i < n_layers; i++)
    for (size_t unit = 0; unit < sizes[i]; unit++)
      {
        Layer *layer = &(*first)->layers[i];

        memcpy (layer->weights + unit * layer->n_inputs, next, layer->n_inputs * sizeof (double));
        layer->biases[unit] = next[layer->n_inputs];
        next += layer->n_inputs + 1;
      }
  return TRUE;
}

const LearnerType *
lesson_check_run (const Lesson *self, const Element *run, const Element *compare, GError **error)
{
  const Element *element = compare != NULL ? compare : run;
  g_autofree char *source = NULL;
  g_autoptr (Settings) options = gather_options (self, run, compare, &source);
  g_autoptr (Network) first = NULL;
  g_autoptr (GError) fault = NULL;
  const Algorithm *algorithm = algorithm_find (settings_get (options, "algorithm"), &fault);
  const LearnerType *type = algorithm != NULL ? algorithm->learner : NULL;

  if (type != NULL && check_options (type, element, &fault) && check_source (self, source, &fault)
      && check_place (self, settings_get (options, "weights"), &fault)
      && check_place (self, settings_get (options, "test-file"), &fault))
    return read_first_weights (self, run, &first, error) ? type : NULL;
  blame (self, element, fault, error);
  return NULL;
}

static Experiment *
begin (const Lesson *self, const Element *run, const Element *compare, Progress *progress, GError **error)
{
  g_autofree char *source = NULL;
  g_autoptr (Settings) options = gather_options (self, run, compare, &source);
  g_autoptr (Network) first = NULL;
  g_autoptr (GError) fault = NULL;
  g_autoptr (Setup) plain = setup_load (source, options, progress, &fault);
  g_autoptr (Setup) setup = NULL;

  if (!read_first_weights (self, run, &first, error))
    return NULL;
  if (plain != NULL)
    setup = first != NULL ? setup_new (plain->dataset->table, source, options, first, progress, &fault)
                          : shared_ref (plain);
  if (setup != NULL)
    return experiment_new (setup, HISTORY_KEPT);
  blame (self, compare != NULL ? compare : run, fault, error);
  return NULL;
}

static gboolean
rebuild (Experiment *experiment, Progress *progress, GError **error)
{
  while (!experiment_rebuild (experiment, REBUILD_MICROSECONDS, progress))
    if (progress_is_cancelled (progress))
      return progress_report (progress, 1, error);
  return TRUE;
}

gboolean
lesson_apply (const Lesson *self, const PageMove *move, Experiment *experiment, Progress *progress, GError **error)
{
  g_autoptr (GError) fault = NULL;

  return (rebuild (experiment, progress, &fault) && move_apply (move->move, experiment, progress, &fault)
          && progress_report (progress, 1, &fault))
         || blame (self, move->element, fault, error);
}

static gboolean
apply_first (const Lesson *self, const GArray *moves, size_t count, Experiment *experiment, Progress *progress,
             GError **error)
{
  for (size_t i = 0; i < MIN (count, moves->len); i++)
    if (!lesson_apply (self, &g_array_index (moves, PageMove, i), experiment, progress, error))
      return FALSE;
  return TRUE;
}

Experiment *
lesson_open_stop (const Lesson *self, size_t index, size_t n_steps, Progress *progress, GError **error)
{
  const Page *last = &self->pages[index], *first = &self->pages[last->run_page];
  g_autoptr (Experiment) experiment = first->moment != NULL ? moment_open (first->moment, progress, error)
                                                            : begin (self, first->run, NULL, progress, error);

  for (const Page *page = first; page <= last && experiment != NULL; page++)
    if (!apply_first (self, page->moves, G_MAXSIZE, experiment, progress, error)
        || !apply_first (self, page->steps, page == last ? n_steps : G_MAXSIZE, experiment, progress, error))
      return NULL;
  return g_steal_pointer (&experiment);
}

Experiment *
lesson_play (const Lesson *self, size_t index, Progress *progress, GError **error)
{
  g_autoptr (Experiment) experiment = lesson_open_stop (self, index, 0, progress, error);

  return experiment != NULL && rebuild (experiment, progress, error) ? g_steal_pointer (&experiment) : NULL;
}

static char *
name_rival (const Element *compare, const LearnerType *type)
{
  const char *name = settings_count (compare->attributes) > 0 ? settings_name_at (compare->attributes, 0) : "data";
  const Parameter *option = g_str_equal (name, "algorithm") ? NULL : find_option (type, name);
  const char *value = settings_get (compare->attributes, name);
  double number;

  if (option == NULL)
    return g_strdup (_ (type->label));
  return g_strdup_printf ("%s %s", _ (option->label),
                          number_parse (value, &number) ? number_rounded (number, 6).text : value);
}

static void
rival_clear (Rival *rival)
{
  g_free (rival->name);
  shared_unref (rival->snapshot);
}

GArray *
lesson_play_rivals (const Lesson *self, size_t index, Progress *progress, GError **error)
{
  const Page *page = &self->pages[index];
  g_autoptr (GArray) rivals = g_array_new (FALSE, FALSE, sizeof (Rival));

  g_array_set_clear_func (rivals, (GDestroyNotify) rival_clear);
  for (guint i = 0; page->element != NULL && i < page->element->children->len; i++)
    {
      Rival rival = { .element = page->element->children->pdata[i] };

      if (!g_str_equal (rival.element->name, "compare"))
        continue;

      g_autoptr (Experiment) experiment = begin (self, page->run, rival.element, progress, error);
      if (experiment == NULL)
        return NULL;
      experiment_run (experiment, (Until){ UNTIL_END }, progress);
      if (!progress_report (progress, 1, error))
        return NULL;
      rival.name = name_rival (rival.element, experiment_setup (experiment)->type);
      rival.snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE | SNAPSHOT_SCORES, NULL);
      g_array_append_val (rivals, rival);
    }
  return g_steal_pointer (&rivals);
}

GPtrArray *
lesson_play_pins (const Lesson *self, size_t index, Progress *progress, GError **error)
{
  const Moment *moment = self->pages[index].moment;
  g_autoptr (GArray) rivals = lesson_play_rivals (self, index, progress, error);

  if (rivals == NULL)
    return NULL;

  GPtrArray *pins = g_ptr_array_new_with_free_func (SHARED_UNREF);
  for (guint i = 0; moment != NULL && i < moment->on_screen.pinned->len; i++)
    g_ptr_array_add (pins, shared_ref (moment->on_screen.pinned->pdata[i]));
  for (guint i = 0; i < rivals->len; i++)
    {
      const Rival *rival = &g_array_index (rivals, Rival, i);

      g_ptr_array_add (pins, pinned_run_new (rival->snapshot, rival->name));
    }
  return pins;
}
