#include "teach/lesson-claims.h"

#include "experiment/waypoints.h"
#include "explain/explanation.h"
#include "render/panels/painter.h"
#include "teach/lesson-run.h"

#include <math.h>

/* NULL if @name is no fact in words. */
static char *
measure_text (const Snapshot *snapshot, Selection selection, const char *name)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  if (g_str_equal (name, "stop"))
    return g_strdup (cursor->stop != STOP_NONE ? stop_reason_name (cursor->stop) : "none");
  if (g_str_equal (name, "phase"))
    return g_strdup (cursor->phase != PHASE_NONE ? snapshot->setup->type->phases[cursor->phase].name : "start");
  if (!g_str_equal (name, "formula"))
    return NULL;

  g_autoptr (Explanation) explanation = explanation_new (snapshot, selection);
  g_autofree char *formula = formula_to_text (explanation->formula);
  g_autofree char *advice = NULL;
  g_autofree char *stop = explain_stop (snapshot, &advice);

  return g_strjoin ("\n", formula, stop, advice, NULL);
}

static double
measure_weight (const Snapshot *snapshot, const size_t *place, gboolean is_bias)
{
  const Network *network = network_with_layers (snapshot->now->network);
  Selection edge = { SELECTED_EDGE, (int) place[0], (int) place[1], is_bias ? EDIT_BIAS : (int) place[2] };

  if (network == NULL || !network_has_selection (network, edge))
    return NAN;
  return network_weight (network, edge.layer, edge.unit, edge.input);
}

static double
count_hidden (const Snapshot *snapshot)
{
  const Network *network = network_with_layers (snapshot->now->network);
  size_t count = 0;

  for (size_t layer = 0; network != NULL && layer + 1 < network->n_layers; layer++)
    count += network->layers[layer].n_units;
  return network != NULL ? (double) count : NAN;
}

/* @fact is a name, then up to three places counted from 1. NaN if there is no such number at this step. */
static double
measure_number (const Snapshot *snapshot, const char *fact)
{
  const Cursor *cursor = snapshot_cursor (snapshot);
  const Dataset *dataset = snapshot->setup->dataset;
  const struct
  {
    const char *name;
    double value;
  } figures[] = {
    { "epochs", (double) cursor->epochs },
    { "steps", (double) cursor->position },
    { "best-epoch", (double) cursor->best_epoch },
    { "sample", cursor->sample },
    { "samples", cursor->n_samples },
    { "error", cursor->error },
    { "validation-error", cursor->validation_error },
    { "input-count", (double) dataset->train->n_inputs },
    { "output-count", (double) dataset->train->n_outputs },
    { "hidden-count", count_hidden (snapshot) },
    { "weight-count", (double) network_cost (snapshot->now->network) },
    { "train-rows", (double) dataset->train->n_rows },
    { "test-rows", (double) dataset->test->n_rows },
  };
  g_auto (GStrv) words = g_strsplit (fact, " ", -1);
  const char *name = words[0] != NULL ? words[0] : "";
  size_t place[3] = { 0 };

  for (size_t i = 1; i < g_strv_length (words) && i <= G_N_ELEMENTS (place); i++)
    place[i - 1] = g_ascii_strtoull (words[i], NULL, 10) - 1;
  for (size_t i = 0; i < G_N_ELEMENTS (figures); i++)
    if (g_str_equal (name, figures[i].name))
      return figures[i].value;
  FOR_EACH_SCORE_KIND (kind, TASK_ANY)
    {
      if (g_str_has_prefix (name, "train-") && g_str_equal (name + strlen ("train-"), kind->key))
        return SCORE_OF (&snapshot->train, kind);
      if (g_str_has_prefix (name, "test-") && g_str_equal (name + strlen ("test-"), kind->key))
        return SCORE_OF (&snapshot->test, kind);
    }
  if (g_str_equal (name, "weight") || g_str_equal (name, "bias"))
    return measure_weight (snapshot, place, name[0] == 'b');
  return observed (snapshot->now, name, place[0], place[1]);
}

/* "0.75" allows all that rounds to it. A whole number is exact. */
static gboolean
agrees_with (double value, const char *written)
{
  const char *point = strchr (written, '.');
  double allowed = point != NULL ? 0.5 * pow (10, -(double) strlen (point + 1)) : 0, claimed;

  return number_parse_typed (written, &claimed) && fabs (value - claimed) <= allowed + 1e-9;
}

static gboolean
holds (const Settings *claim, const char *text, double value)
{
  const char *is = settings_get (claim, "is"), *has = settings_get (claim, "has");

  if (text != NULL)
    return has != NULL ? strstr (text, has) != NULL : g_strcmp0 (text, is) == 0;
  if (is != NULL)
    return agrees_with (value, is);
  return has == NULL && value > settings_get_number (claim, "above", -INFINITY)
         && value < settings_get_number (claim, "below", INFINITY);
}

gboolean
claim_holds (const Settings *claim, const Snapshot *snapshot)
{
  const char *fact = settings_get (claim, "of");
  g_autofree char *text = measure_text (snapshot, (Selection){ 0 }, fact);

  return holds (claim, text, text == NULL ? measure_number (snapshot, fact) : NAN);
}

static void
add_fault (GPtrArray *faults, GError *fault)
{
  /* A run that cannot start fails on each of its pages. */
  if (!g_ptr_array_find_with_equal_func (faults, fault->message, g_str_equal, NULL))
    g_ptr_array_add (faults, g_strdup (fault->message));
  g_error_free (fault);
}

/* Of the children with this @name. A goal need not hold yet, but its fact must exist. */
static size_t
check_claims (const Lesson *self, const Element *parent, const char *name, const Snapshot *snapshot,
              Selection selection, GPtrArray *faults)
{
  size_t count = 0;

  for (guint i = 0; i < parent->children->len; i++)
    {
      const Element *claim = parent->children->pdata[i];
      const char *fact = settings_get (claim->attributes, "of");
      GError *fault = NULL;

      if (!g_str_equal (claim->name, name) || fact == NULL)
        continue;

      g_autofree char *text = measure_text (snapshot, selection, fact);
      double value = text == NULL ? measure_number (snapshot, fact) : NAN;

      count++;
      if (g_str_equal (name, "goal") ? text != NULL || !isnan (value) : holds (claim->attributes, text, value))
        continue;
      if (text == NULL && isnan (value))
        fail_on_line (&fault, self->name, claim->line, _ ("There is no “%s” at this step."), fact);
      else
        fail_on_line (&fault, self->name, claim->line, _ ("The claim does not hold: “%s” is %s"), fact,
                      text != NULL ? text : number_exact (value).text);
      add_fault (faults, fault);
    }
  return count;
}

static void
check_plot (const Lesson *self, const Page *page, Panel panel, const char *name, const Snapshot *snapshot,
            GPtrArray *faults)
{
  g_autoptr (View) view = view_new ();
  g_autoptr (GPtrArray) plots = NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  GError *fault = NULL;

  view_set_focus (view, &page->focus);
  plots = plots_list (panel, snapshot, view);
  for (guint i = 0; i < plots->len; i++)
    {
      const Plot *plot = plots->pdata[i];

      if (g_str_equal (plot->name, name))
        return;
      g_string_append_printf (names, i > 0 ? ", %s" : "%s", plot->name);
    }
  fail_on_line (&fault, self->name, page->element->line, _ ("The plot “%s” does not suit this page. These do: %s."),
                name, names->str);
  add_fault (faults, fault);
}

/* A replay may differ in its last digits, but must come to the network that was saved. */
static void
check_moment (const Lesson *self, const Page *page, const Snapshot *snapshot, GPtrArray *faults)
{
  const Model *saved = snapshot->unreached;
  GError *fault = NULL;

  if (saved == NULL || page->moment == NULL || page->moves->len > 0
      || (snapshot->result != NULL
          && networks_agree (snapshot->result, saved->network, snapshot->setup->dataset->train)))
    return;
  fail_on_line (&fault, self->name, page->element->line, _ ("The run does not come to the network that was saved."));
  add_fault (faults, fault);
}

size_t
lesson_check_page (const Lesson *self, size_t index, GPtrArray *faults)
{
  const Page *page = &self->pages[index];
  if (page->is_text_alone)
    return 0;

  GError *fault = NULL;
  g_autoptr (Experiment) experiment = lesson_play (self, index, NULL, &fault);
  g_autoptr (GArray) rivals = experiment != NULL ? lesson_play_rivals (self, index, NULL, &fault) : NULL;

  if (rivals == NULL)
    {
      add_fault (faults, fault);
      return 0;
    }

  g_autoptr (Snapshot) snapshot = experiment_snapshot (experiment, SNAPSHOT_BEFORE | SNAPSHOT_SCORES, NULL);
  size_t count = check_claims (self, page->element, "claim", snapshot, page->focus.selection, faults);

  check_claims (self, page->element, "goal", snapshot, page->focus.selection, faults);
  if (index > 0 && page[-1].element != NULL)
    count += check_claims (self, page[-1].element, "answer", snapshot, page->focus.selection, faults);
  for (guint i = 0; i < rivals->len; i++)
    {
      const Rival *rival = &g_array_index (rivals, Rival, i);

      count += check_claims (self, rival->element, "claim", rival->snapshot, page->focus.selection, faults);
    }
  check_moment (self, page, snapshot, faults);
  for (guint i = 0; i < page->steps->len && fault == NULL; i++)
    if (!lesson_apply (self, &g_array_index (page->steps, PageMove, i), experiment, NULL, &fault))
      add_fault (faults, fault);
  /* A moment keeps the plots that were asked for, though the window may have shown others. */
  if (element_find (page->element, "show") == NULL)
    return count;
  if (page->focus.plot != NULL)
    check_plot (self, page, PANEL_PLOT, page->focus.plot, snapshot, faults);
  if (page->focus.curve != NULL)
    check_plot (self, page, PANEL_ERROR, page->focus.curve, snapshot, faults);
  return count;
}
