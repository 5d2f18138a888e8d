#include "algorithms/gmdh/show/gmdh-steps.h"
#include "algorithms/gmdh/show/gmdh-words.h"

static void
write_code (Explanation *out, const Snapshot *snapshot)
{
  static const char *const scoring[] = {
    [CRITERION_REGULARITY] = N_ ("Score each on the selection rows"),
    [CRITERION_PRESS] = N_ ("Score each, leaving one row out"),
    [CRITERION_BIAS] = N_ ("Score each against a second fit"),
    [CRITERION_FIT] = N_ ("Score each on the same rows"),
  };
  g_auto (Growth) growth = growth_read (snapshot->now, out->subject.output);
  int phase = growth.phase;

  explanation_add_code (out, 0, phase == GMDH_POPULATE, _ ("Make a neuron for every pair"));
  explanation_add_code (out, 0, phase == GMDH_FIT, _ ("Fit each on the fitting rows"));
  explanation_add_code (out, 0, phase == GMDH_SCORE, _ (scoring[growth.criterion]));
  explanation_add_code (out, 0, phase == GMDH_SELECT, _ ("Keep the best; the others die"));
  explanation_add_code (out, 0, phase == GMDH_FREEZE, _ ("Freeze the survivors"));
  explanation_add_code (out, 0, phase == GMDH_DECIDE, _ ("If the layer helped, grow another"));
  explanation_add_code (out, 0, phase >= GMDH_CROWN, _ ("Prune what the winner does not use"));
}

/* Whether the one network ends as a constant. */
static gboolean
finds_nothing (const PolynomialNetwork *network)
{
  if (network->base.n_outputs > 1 || network->stacks[0].n_kept != 1)
    return FALSE;
  for (size_t term = 1; term < POLYNOMIAL_TERMS; term++)
    if (network->stacks[0].layers[0]->neurons[0].coefficients[term] != 0)
      return FALSE;
  return TRUE;
}

static char *
describe_no_gain (const Snapshot *snapshot)
{
  const PolynomialNetwork *network = network_as_polynomial (snapshot->now->network);
  const PolynomialStack *stack = &network->stacks[0];

  if (finds_nothing (network))
    return g_strdup (_ ("No pair of inputs says anything about the target, so GMDH has nothing to build on."));
  if (network->base.n_outputs > 1)
    return g_strdup (_ ("Each output’s network grew until it was exact or a layer no longer lowered its error by 2%."));
  return g_strdup_printf (_ ("Layer %1$zu did not lower the error by 2%%, so the model ends with layer %2$zu."),
                          stack->n_layers, stack->n_kept);
}

static char *
describe_stop (const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);
  unsigned long n_layers = cursor->epochs;

  if (cursor->stop == STOP_NO_GAIN)
    return describe_no_gain (snapshot);
  if (cursor->stop == STOP_CONVERGED)
    return g_strdup_printf (_ ("Layer %lu fits the rows exactly, so there is nothing left to gain."), n_layers);
  if (cursor->stop == STOP_DIVERGED)
    return g_strdup_printf (_ ("In layer %lu every neuron’s error was too large to compute."), n_layers);
  if ((double) n_layers < settings_get_number (snapshot->setup->settings, "layers", 0))
    return g_strdup (_ ("Only one neuron survived, so there is no pair to grow from."));
  return g_strdup_printf (ngettext ("The network reached its limit of %lu layer.",
                                    "The network reached its limit of %lu layers.", n_layers),
                          n_layers);
}

enum
{
  FINDS_NOTHING = FIRST_OWN_FACT << 0,
  REUSES_INPUTS = FIRST_OWN_FACT << 1,
  IS_TEXTBOOK = FIRST_OWN_FACT << 2,
  STILL_GAINS = FIRST_OWN_FACT << 3, /* in the last layer that the limit allows */
};

static double
layer_limit (const Snapshot *end)
{
  return settings_get_number (end->setup->settings, "layers", 0);
}

static double
higher_limit (const Snapshot *end)
{
  return fmin (2 * layer_limit (end), POLYNOMIAL_MAX_LAYERS);
}

static guint
find_facts (const Snapshot *end)
{
  g_auto (Growth) growth = growth_read (end->now, 0);
  size_t n_layers = growth.stack->n_layers;
  gboolean gains = n_layers == 1 || (n_layers > 1 && growth_gain (&growth, n_layers - 1) >= GMDH_LEAST_GAIN);

  return (finds_nothing (network_as_polynomial (end->now->network)) ? FINDS_NOTHING : 0)
         | (growth.reuses_inputs ? REUSES_INPUTS : 0)
         | (settings_is (end->setup->settings, "textbook", "on") ? IS_TEXTBOOK : 0)
         | (gains && (double) n_layers == layer_limit (end) && n_layers < POLYNOMIAL_MAX_LAYERS ? STILL_GAINS : 0);
}

static const AdviceRule advice_rules[] = {
  { "diverged", FACT_DIVERGED, 0, N_ ("Look for extreme values in the data, or grow fewer layers.") },
  { "finds-nothing", FINDS_NOTHING, FACT_CONVERGED,
    N_ ("Try backpropagation, whose neurons see all the inputs at once."), "algorithm", "backprop" },
  { "overfits", FACT_WORSE_ON_TEST | FACT_MANY_WEIGHTS, 0,
    N_ ("It does far worse on the test rows, so it overfits. Try more rows or a simpler model.") },
  { "exact", FACT_CONVERGED, 0, N_ ("Try an input of your own, or data with noise in it.") },
  { "still-gains", FACT_AT_LIMIT | STILL_GAINS, 0,
    N_ ("The last layer still gained. Raise the layer limit to grow further, such as to %s."), "layers",
    .number = higher_limit },
  { "fits", FACT_FITS, FACT_WORSE_ON_TEST,
    N_ ("It fits the training rows well. Try an input of your own, or step back through the run.") },
  { "reuse", 0, REUSES_INPUTS | IS_TEXTBOOK, N_ ("Try letting later layers reuse the inputs."), "reuse-inputs", "on" },
  { "noise", 0, 0, N_ ("The error that is left may be noise in the data. Compare another algorithm to find out.") },
};

static char *
describe_status (const Snapshot *snapshot)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  if (cursor->phase == PHASE_NONE)
    return NULL;

  const char *phase = _ (gmdh_learner.phases[cursor->phase].label);
  unsigned long layer = cursor->phase >= GMDH_CROWN ? cursor->best_epoch : cursor_present_epoch (cursor);
  if (cursor->boundaries & GRAIN_PHASE)
    /* Translators: %2$s is a phase, such as "selection". */
    return g_strdup_printf (_ ("Layer %1$lu · %2$s"), layer, phase);
  /* Translators: %4$s is a phase, such as "selection". */
  return g_strdup_printf (_ ("Layer %1$lu · neuron %2$u of %3$u · %4$s"), layer, cursor->sample, cursor->n_samples,
                          phase);
}

static char *
describe_next (const Snapshot *snapshot, Grain grain)
{
  const Cursor *cursor = snapshot_cursor (snapshot);

  if (grain == GRAIN_EPOCH && cursor->stop != STOP_NONE)
    return g_strdup (_ (gmdh_learner.phases[GMDH_PRUNE].action));
  if (grain == GRAIN_EPOCH)
    return g_strdup (cursor->boundaries & grain ? _ ("Next layer") : _ ("Finish this layer"));
  if (grain == GRAIN_SAMPLE && cursor->next_phase == cursor->phase)
    return g_strdup (_ ("Next neuron"));
  return g_strdup (_ (gmdh_learner.phases[cursor->next_phase].action));
}

/* The candidate that was scored @index steps into @layer's scoring; with a negative @layer, empty cells. */
static void
write_candidate (TraceRow *row, const GmdhStory *story, int layer, size_t index)
{
  PolynomialNeuron neuron = { .fit_error = NAN, .score = NAN };
  double k[POLYNOMIAL_TERMS] = { NAN, NAN, NAN, NAN, NAN, NAN };
  Symbol inputs[2] = { { "" }, { "" } };

  if (layer >= 0)
    {
      neuron =
          gmdh_story_neuron (story, (Signal){ layer, (int) story->growth.stack->layers[layer]->birth_order[index] });
      polynomial_neuron_expand (&neuron, k);
      for (size_t i = 0; i < 2; i++)
        inputs[i] = gmdh_story_name (story, neuron.inputs[i].signal);
    }
  trace_row_add_number (row, TRACE_PLACE, _ ("Layer"), layer + 1);
  trace_row_add_text (row, TRACE_PLACE, "a", inputs[0].text);
  trace_row_add_text (row, TRACE_PLACE, "b", inputs[1].text);
  for (size_t term = 0; term < POLYNOMIAL_TERMS; term++)
    trace_row_add_number (row, TRACE_GIVEN, symbol_indexed ("c", term).text, k[term]);
  trace_row_add_number (row, TRACE_GIVEN, _ ("fitting error"), neuron.fit_error);
  trace_row_add_number (row, TRACE_WORKED, _ ("score"), neuron.score);
}

static gboolean
write_trace (TraceRow *row, const Snapshot *snapshot, Selection selection)
{
  g_auto (GmdhStory) story = gmdh_story_read (snapshot, selection);
  gboolean has_row = story.growth.phase == GMDH_SCORE;

  write_candidate (row, &story, has_row ? (int) story.growth.stack->n_layers - 1 : -1, story.growth.done - 1);
  return has_row;
}

/* The selected neuron's layer, or else the latest that has scores. */
static gboolean
recall_trace (TraceRow *row, const Snapshot *snapshot, Selection selection, size_t index)
{
  g_auto (GmdhStory) story = gmdh_story_read (snapshot, selection);
  const Growth *growth = &story.growth;
  int last = (int) growth->stack->n_layers - 1, layer = growth->phase < GMDH_SCORE ? last - 1 : last;

  if (story.has_selection)
    layer = MIN (layer, story.focus.layer);
  if (layer < 0 || growth->is_model
      || index
             >= (layer == last && growth->phase == GMDH_SCORE ? growth->done : growth->stack->layers[layer]->n_neurons))
    return FALSE;
  row->position = growth_phase_start (growth, (size_t) layer, GMDH_SCORE) + index + 1;
  write_candidate (row, &story, layer, index);
  return TRUE;
}

/* Scoring ends on the best candidate, which is for the class to find. */
static Selection
choose_asked (const Snapshot *question, Selection selection)
{
  g_auto (GmdhStory) story = gmdh_story_read (question, selection);

  return story.asks_focus ? gmdh_story_select (&story, story.focus) : selection;
}

const Explainer gmdh_explainer = {
  .write_code = write_code,
  .write_step = gmdh_write_step,
  .write_probe = gmdh_write_probe,
  .choose_asked = choose_asked,
  .describe_stop = describe_stop,
  .curve_labels = { N_ ("fitting rows"), N_ ("score") },
  .adviser = &(const Adviser){ find_facts, advice_rules },
  .describe_status = describe_status,
  .describe_next = describe_next,
  .write_trace = write_trace,
  .recall_trace = recall_trace,
};
