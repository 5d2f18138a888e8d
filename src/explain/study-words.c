#include "explain/study-words.h"

#include <math.h>

#define SETTING_DIGITS 10
#define LEAST_SCORE_DIGITS 3
#define MOST_SCORE_DIGITS 6

static char *
name_value (const Parameter *parameter, const char *value)
{
  const Algorithm *algorithm = g_str_equal (parameter->name, "algorithm") ? algorithm_find (value, NULL) : NULL;
  double number;

  if (algorithm != NULL)
    return g_strdup (_ (algorithm->learner->short_label));
  for (const ParameterChoice *choice = parameter->choices; choice != NULL && choice->value != NULL; choice++)
    if (g_str_equal (choice->value, value))
      return g_strdup (_ (choice->label));
  if (parameter->type == PARAMETER_NUMBER && number_parse (value, &number))
    return g_strdup (number_rounded (number, SETTING_DIGITS).text);
  return g_strdup (value);
}

char *
study_name_value (const Study *study, size_t cell, size_t axis)
{
  return name_value (study_get_parameter (study, axis), study_plan_value (study->plan, cell, axis));
}

char *
study_name_choice (const Study *study, size_t cell, size_t axis)
{
  const Parameter *parameter = study_get_parameter (study, axis);
  g_autofree char *value = study_name_value (study, cell, axis);

  if (g_str_equal (parameter->name, "algorithm"))
    return g_steal_pointer (&value);
  return g_strdup_printf ("%s %s", _ (parameter->label), value);
}

char *
study_name_cell (const Study *study, size_t cell)
{
  if (study->plan->n_axes == 0)
    return g_strdup (_ (study->base->type->short_label));

  g_autofree char *first = study_name_choice (study, cell, 0);
  g_autofree char *second = study->plan->n_axes > 1 ? study_name_choice (study, cell, 1) : NULL;
  return g_strjoin (" · ", first, second, NULL);
}

char *
study_name_run (const Study *study, size_t run)
{
  size_t seed = study_plan_seed (study->plan, run), fold = study_plan_fold (study->plan, run);

  return fold > 0 ? g_strdup_printf (_ ("Seed %1$zu, fold %2$zu"), seed, fold) : g_strdup_printf (_ ("Seed %zu"), seed);
}

static gboolean
counts_layers (const LearnerType *type)
{
  return g_str_equal (type->epoch_key, "layers");
}

char *
study_describe_run (const StudyResults *results, size_t index)
{
  const StudyRun *run = results->runs[index];
  g_autofree char *name = study_name_run (results->study, index);

  if (run == NULL)
    return g_steal_pointer (&name);

  size_t count = run->epochs;
  g_autofree char *length = counts_layers (run->type)
                                ? g_strdup_printf (ngettext ("%zu layer", "%zu layers", count), count)
                                : g_strdup_printf (ngettext ("%zu epoch", "%zu epochs", count), count);
  const Scores *scores = run->test.n_rows > 0 ? &run->test : &run->train;
  g_autofree char *score =
      results->study->has_rare_class && scores->n_rows > 0
          ? g_strdup_printf (_ ("Balanced accuracy %s"), results->headline->format (scores->balanced_accuracy, 3).text)
          : scores_describe_briefly (scores);
  return g_strjoin (" · ", name, length, run->stop == STOP_DIVERGED ? _ ("diverged") : score, NULL);
}

char *
study_name_rating (const StudyResults *results)
{
  if (results->judgement == JUDGE_BY_CONVERGENCE)
    return g_strdup (_ ("Share of runs that converged"));
  /* Translators: the name of a score, such as "Accuracy". */
  return g_strdup_printf (results->judgement == JUDGE_BY_TEST ? _ ("%s on test rows") : _ ("%s on training rows"),
                          _ (results->headline->label));
}

/* Enough to tell the best R² from 1, which close fits of a function would all round to. */
static int
count_score_digits (const StudyResults *results)
{
  if (results->best == NO_CELL)
    return LEAST_SCORE_DIGITS;

  const StudyCell *best = &results->cells[results->best];
  double miss = 1 - (results->judgement == JUDGE_BY_TEST ? best->test.mean : best->train.mean);
  return miss > 0 ? (int) fmin (fmax (ceil (-log10 (miss)), LEAST_SCORE_DIGITS), MOST_SCORE_DIGITS)
                  : LEAST_SCORE_DIGITS;
}

NumberText
study_format_rating (const StudyResults *results, double rating)
{
  NumberText share;

  if (isnan (rating))
    return (NumberText){ "—" };
  if (results->judgement != JUDGE_BY_CONVERGENCE)
    return results->headline->format (rating, count_score_digits (results));
  g_snprintf (share.text, sizeof share.text, _ ("%s%%"), number_rounded (100 * rating, 3).text);
  return share;
}

static gboolean
varies (const Study *study, const char *name)
{
  for (size_t i = 0; i < study->plan->n_axes; i++)
    if (g_str_equal (study->plan->axes[i].name, name))
      return TRUE;
  return FALSE;
}

const char *
study_name_epochs (const Study *study)
{
  return counts_layers (study->base->type) && !varies (study, "algorithm") ? _ ("Layers") : _ ("Epochs");
}

char *
study_make_title (const Study *study)
{
  if (varies (study, "algorithm"))
    /* Translators: the name of a data set. */
    return g_strdup_printf (_ ("Study of %s"), setup_data_name (study->base));
  /* Translators: the names of a data set and of an algorithm. */
  return g_strdup_printf (_ ("Study of %1$s: %2$s"), setup_data_name (study->base), _ (study->base->type->label));
}

static void G_GNUC_PRINTF (2, 3) add_sentence (GString *text, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append_c (text, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

static void
describe_best (const StudyResults *results, GString *text)
{
  const StudyCell *best = &results->cells[results->best];
  double rating = study_results_rate_cell (results, results->best);
  g_autofree char *name = study_name_cell (results->study, results->best), *measure = study_name_rating (results);

  if (results->study->n_cells > 1)
    /* Translators: some settings, such as "Learning rate 2 · Hidden neurons 4". */
    add_sentence (text, _ ("Best: %s."), name);
  if (results->judgement == JUDGE_BY_CONVERGENCE)
    add_sentence (text, _ ("Runs that converged: %1$zu of %2$zu, on average in epoch %3$s."), best->n_converged,
                  best->n_ended, number_fixed (best->epochs.mean, 0).text);
  else
    /* Translators: such as "Accuracy on test rows", and its value. */
    add_sentence (text, _ ("%1$s: %2$s on average."), measure, study_format_rating (results, rating).text);
  if (results->judgement == JUDGE_BY_TEST && rating <= best->baseline.mean + DBL_EPSILON)
    add_sentence (text, _ ("That is no better than always answering the commonest class (%s)."),
                  study_format_rating (results, best->baseline.mean).text);
}

char *
study_make_verdict (const StudyResults *results)
{
  GString *text = g_string_new (NULL);
  g_autofree char *next = results->next != NO_CELL ? study_name_cell (results->study, results->next) : NULL;

  if (results->n_ended < results->study->n_runs)
    add_sentence (text, _ ("Runs that have ended: %1$zu of %2$zu."), results->n_ended, results->study->n_runs);
  if (results->best != NO_CELL)
    describe_best (results, text);
  else if (results->n_ended > 0)
    add_sentence (text, "%s", _ ("No run has a score. If they diverge, try a smaller rate."));

  if (results->lead == LEAD_IS_NOISE)
    add_sentence (text, _ ("Its lead over the next (%s) is within the noise, and may be luck."), next);
  else if (results->lead == LEAD_NEVER_VARIES)
    add_sentence (text,
                  _ ("Its lead over the next (%s) is the same in every run, so luck was not measured: use folds, or "
                     "more of them."),
                  next);
  else if (results->lead == LEAD_IS_CLEAR)
    add_sentence (text, _ ("Its lead over the next (%s) is more than noise."), next);
  else if (results->best != NO_CELL && results->study->n_repeats == 1)
    add_sentence (text, "%s", _ ("One run may be luck: use more seeds."));
  return g_string_free (text, FALSE);
}

static void
add_taken (GStrvBuilder *row, char *text)
{
  g_strv_builder_add (row, text);
  g_free (text);
}

static void
add_tally (GStrvBuilder *row, Tally tally, NumberText (*format) (double, int), int digits)
{
  if (tally.count > 1)
    add_taken (row,
               g_strdup_printf ("%s ± %s", format (tally.mean, digits).text, format (tally.deviation, digits).text));
  else
    g_strv_builder_add (row, tally.count > 0 ? format (tally.mean, digits).text : "—");
}

static void
add_count (GStrvBuilder *row, size_t count, const StudyCell *cell)
{
  /* Translators: some of the runs, and all of them. */
  add_taken (row, g_strdup_printf (_ ("%1$zu of %2$zu"), count, cell->n_ended));
}

static char **
make_headings (const StudyResults *results, gboolean has_diverged)
{
  g_autoptr (GStrvBuilder) row = g_strv_builder_new ();
  gboolean has_test = results->judgement == JUDGE_BY_TEST;

  for (size_t i = 0; i < results->study->plan->n_axes; i++)
    g_strv_builder_add (row, _ (study_get_parameter (results->study, i)->label));
  if (results->judgement == JUDGE_BY_CONVERGENCE)
    g_strv_builder_add (row, _ ("Converged"));
  if (has_diverged)
    g_strv_builder_add (row, _ ("Diverged"));
  g_strv_builder_add (row, study_name_epochs (results->study));
  g_strv_builder_add (row, has_test ? _ ("Training") : _ (results->headline->label));
  if (has_test)
    g_strv_builder_add (row, _ ("Test"));
  return g_strv_builder_end (row);
}

static char **
make_row (const StudyResults *results, size_t index, gboolean has_diverged)
{
  g_autoptr (GStrvBuilder) row = g_strv_builder_new ();
  const StudyCell *cell = &results->cells[index];

  for (size_t i = 0; i < results->study->plan->n_axes; i++)
    add_taken (row, study_name_value (results->study, index, i));
  if (results->judgement == JUDGE_BY_CONVERGENCE)
    add_count (row, cell->n_converged, cell);
  if (has_diverged)
    add_count (row, cell->n_diverged, cell);
  add_tally (row, cell->epochs, number_fixed, cell->epochs.mean < 10);
  add_tally (row, cell->train, results->headline->format,
             results->judgement == JUDGE_BY_TEST ? LEAST_SCORE_DIGITS : count_score_digits (results));
  if (results->judgement == JUDGE_BY_TEST)
    add_tally (row, cell->test, results->headline->format, count_score_digits (results));
  return g_strv_builder_end (row);
}

GPtrArray *
study_make_table (const StudyResults *results, size_t first, size_t count)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  gboolean has_diverged = FALSE;

  for (size_t cell = 0; cell < results->study->n_cells; cell++)
    has_diverged |= results->cells[cell].n_diverged > 0;
  g_ptr_array_add (rows, make_headings (results, has_diverged));
  for (size_t cell = first; cell < results->study->n_cells && cell - first < count; cell++)
    g_ptr_array_add (rows, make_row (results, cell, has_diverged));
  return rows;
}

const char *
study_explain_table (const StudyResults *results)
{
  if (results->judgement == JUDGE_BY_CONVERGENCE)
    return _ ("Mean ± deviation; epochs count only the runs that converged");
  if (pipeline_task (results->study->base->dataset->pipeline) == TASK_REGRESS)
    return _ ("Mean ± deviation of R², without runs that diverged");
  if (results->study->has_rare_class)
    return _ ("Mean ± deviation of the balanced accuracy (a class is rare), without runs that diverged");
  return _ ("Mean ± deviation of the accuracy, without runs that diverged");
}

/* Takes @value. */
static void
add_setting (GPtrArray *rows, const char *name, char *value)
{
  g_ptr_array_add (rows, g_strdupv ((char *[]){ (char *) name, value, NULL }));
  g_free (value);
}

GPtrArray *
study_list_settings (Study *study)
{
  static const char *const told_apart[] = { "seed", "fold", NULL };
  const ParameterList lists[] = { run_parameters, reading_parameters, builtin_parameters, role_parameters,
                                  study->base->type->parameters };
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (Settings) common = study_list_common (study);

  /* A report says where its test rows come from, also when that was left to the default. */
  if (study->plan->n_folds > 0 || settings_get (common, "test-file") != NULL)
    settings_set (common, "test", NULL);
  else
    settings_suggest_number (common, "test", study->base->dataset->test_share);
  add_setting (rows, _ ("Data"), g_strdup (setup_data_name (study->base)));
  for (size_t i = 0; i < study->plan->n_axes; i++)
    add_setting (rows, _ (study_get_parameter (study, i)->label), g_strjoinv ("; ", study->plan->axes[i].values));
  add_setting (rows, _ ("Seeds"), g_strdup_printf (study->plan->n_seeds > 1 ? "1–%zu" : "%zu", study->plan->n_seeds));
  for (size_t i = 0; i < G_N_ELEMENTS (lists); i++)
    for (ParameterList each = lists[i]; *each != NULL; each++)
      if (settings_get (common, (*each)->name) != NULL && !g_strv_contains (told_apart, (*each)->name)
          && !varies (study, (*each)->name) && settings_make_relevant (common, *each))
        add_setting (rows, _ ((*each)->label), name_value (*each, settings_get (common, (*each)->name)));
  return rows;
}
