#include "algorithms/gmdh/show/gmdh-steps.h"

#include "algorithms/gmdh/show/gmdh-words.h"

/* A score's sum is written out up to this many rows; of a longer one, only the first row. */
#define ROWS_WRITTEN_OUT 4
#define MOST_MODEL_LINES 3
#define TEMPLATE "c₀ + c₁a + c₂b + c₃ab + c₄a² + c₅b²"

static const PolynomialLayer *
focus_layer (const GmdhStory *story)
{
  return story->growth.stack->layers[story->focus.layer];
}

static Signal
focus_input (const GmdhStory *story, size_t index)
{
  return polynomial_stack_neuron (story->growth.stack, story->focus)->inputs[index].signal;
}

static size_t
count_rows (const GmdhStory *story, const char *name)
{
  return (size_t) observation_get_number (story->snapshot->now, name);
}

static size_t
select_every (const GmdhStory *story)
{
  return (size_t) settings_get_number (story->snapshot->setup->settings, "select-every", 1);
}

/* NULL for a neuron, and for an input whose name says no more than its symbol. */
static const char *
column_of (const GmdhStory *story, Signal signal)
{
  g_autofree char *plain = g_strdup_printf ("x%d", signal.unit + 1);
  const char *name = signal.layer == POLYNOMIAL_INPUTS ? story->pipeline->features[signal.unit].name : NULL;

  return g_strcmp0 (name, plain) != 0 ? name : NULL;
}

/* NULL if the focus reads no input of the network. */
static char *
name_inputs (const GmdhStory *story)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < 2; i++)
    {
      Signal input = focus_input (story, i);

      if (column_of (story, input) != NULL && !(i == 1 && signal_equal (input, focus_input (story, 0))))
        g_string_append_printf (text, "%s%s: %s", text->len > 0 ? ";  " : "", gmdh_story_name (story, input).text,
                                column_of (story, input));
    }
  return g_string_free (text, text->len == 0);
}

/* In a and b, since beside a coefficient c₁ a neuron's name, such as C₁, would be misread. */
static void
write_template (Formula *formula, const GmdhStory *story)
{
  gboolean is_single = signal_equal (focus_input (story, 0), focus_input (story, 1));
  g_autoptr (GString) inputs = g_string_new (NULL);

  for (size_t i = 0; i < (is_single ? 1 : 2); i++)
    {
      const char *column = column_of (story, focus_input (story, i));

      g_string_append_printf (inputs, i == 0 ? "a = %s" : ";  b = %s",
                              gmdh_story_frozen_name (story, focus_input (story, i)).text);
      if (column != NULL)
        g_string_append_printf (inputs, " (%s)", column);
    }
  formula_add_line (formula, &(FormulaLine){ .name = "y", .symbols = is_single ? "c₀ + c₁a + c₄a²" : TEMPLATE });
  formula_add_remark (formula, "%s", inputs->str);
}

/* @is_new makes it the step's result, which Ask the class hides. */
static void
write_polynomial (Formula *formula, const GmdhStory *story, Signal neuron, gboolean is_new)
{
  g_autofree char *text = gmdh_story_polynomial (story, neuron);
  Symbol name = growth_fate (&story->growth, neuron) >= FATE_FROZEN ? gmdh_story_name (story, neuron) : (Symbol){ "y" };

  formula_add_line (formula, &(FormulaLine){ name.text, .numbers = is_new ? NULL : text, .result = is_new ? text : NULL,
                                             .shows = { QUANTITY_WIRING, neuron.layer, neuron.unit, 0, name, NAN } });
}

static void
write_input_names (Formula *formula, const GmdhStory *story)
{
  g_autofree char *inputs = name_inputs (story);

  if (inputs != NULL)
    formula_add_remark (formula, "%s", inputs);
}

static void
write_score_and_fate (Formula *formula, const GmdhStory *story)
{
  g_autofree char *fate = gmdh_story_fate (story, story->focus);
  gboolean is_scored = growth_fate (&story->growth, story->focus) >= FATE_SCORED;
  NumberText score = gmdh_story_score (story, story->focus);

  formula_add_line (formula, &(FormulaLine){ is_scored ? _ ("score") : NULL, .result = is_scored ? score.text : NULL,
                                             .shows = gmdh_story_figure (story, story->focus), .remark = fate,
                                             .is_given = TRUE });
}

static void
write_rows (Formula *formula, const GmdhStory *story)
{
  size_t fitting = count_rows (story, GMDH_VALUE_FITTING_ROWS),
         selection = count_rows (story, GMDH_VALUE_SELECTION_ROWS);

  if (story->growth.criterion == CRITERION_FIT)
    formula_add_remark (formula, _ ("There are too few rows to split, so all of them both fit and score the neurons."));
  else if (story->growth.criterion == CRITERION_PRESS)
    formula_add_remark (formula, _ ("All the rows fit the neurons. To score one, each row is left out in turn."));
  else
    formula_add_remark (formula, _ ("Fitting rows: %1$zu. Selection rows: %2$zu, namely rows %3$zu, %4$zu and so on."),
                        fitting, selection, select_every (story), 2 * select_every (story));
}

static void
write_start (Formula *formula, const GmdhStory *story)
{
  formula_set_title (formula, _ ("GMDH starts with no neurons"));
  formula_add_line (formula, &(FormulaLine){ .name = "y", .symbols = TEMPLATE });
  formula_add_remark (formula, _ ("Every neuron will be such a polynomial of two inputs, a and b."));
  write_rows (formula, story);
}

static void
write_birth (Formula *formula, const GmdhStory *story)
{
  double n_pairs = (double) focus_layer (story)->n_candidates;
  double n_signals = round ((1 + sqrt (1 + 8 * n_pairs)) / 2);

  formula_set_title (formula, _ ("Neuron %s is born"), gmdh_story_name (story, story->focus).text);
  write_template (formula, story);
  if (signal_equal (focus_input (story, 0), focus_input (story, 1)))
    formula_add_remark (formula, _ ("A single input has no pair, so it gets one neuron to itself."));
  else
    formula_add_equation (formula, (Quantity){ QUANTITY_ASIDE, .name = symbol_plain (_ ("pairs")), n_pairs },
                          arithmetic_new ("# · (# − 1) / 2", n_signals, n_signals), "m · (m − 1) / 2");
  if (story->focus.layer > 0 && story->growth.reuses_inputs)
    formula_add_remark (formula, story->growth.stack->layers[story->focus.layer - 1]->n_survivors <= 2
                                     ? _ ("The inputs join the survivors, to give more pairs.")
                                     : _ ("Safeguard: the inputs join the survivors, so that none is lost for good."));
}

static void
write_fit (Formula *formula, const GmdhStory *story)
{
  PolynomialNeuron neuron = gmdh_story_neuron (story, story->focus);

  formula_set_title (formula, _ ("Fitting neuron %s"), gmdh_story_name (story, story->focus).text);
  write_template (formula, story);
  write_polynomial (formula, story, story->focus, TRUE);
  if (neuron.ridge > 0)
    formula_add_remark (formula, _ ("Safeguard: a penalty on large coefficients (ridge, λ = %s) keeps the fit tame."),
                        symbol_for_number (neuron.ridge, 3).text);
  formula_add_remark (formula, _ ("Least squares leaves an error of %s on the fitting rows."),
                      symbol_for_number (neuron.fit_error, 4).text);
}

static size_t
count_all_rows (const GmdhStory *story)
{
  return count_rows (story, GMDH_VALUE_FITTING_ROWS) + count_rows (story, GMDH_VALUE_SELECTION_ROWS);
}

/* The mean of (t − y)² over rows @step, 2 × @step, …. Of balanced rows, only the first is in its old place. */
static Arithmetic *
mean_of_squares (const GmdhStory *story, size_t step, double score)
{
  const Samples *train = story->snapshot->setup->dataset->train;
  size_t n_rows = count_all_rows (story) / step;
  size_t n_shown =
      n_rows <= ROWS_WRITTEN_OUT && !settings_is (story->snapshot->setup->settings, "balance", "on") ? n_rows : 1;
  Units units = gmdh_story_units (story, story->focus);
  Arithmetic *numbers = arithmetic_new ("(");
  double rest = score * (double) n_rows;

  for (size_t i = 0; i < n_shown; i++)
    {
      size_t row = (i + 1) * step - 1;
      double t = samples_targets (train, row)[story->output] * units.scale + units.offset, y;

      polynomial_stack_evaluate (story->growth.stack, story->focus, samples_inputs (train, row), 0, 1, &y);
      y = y * units.scale + units.offset;
      arithmetic_append (numbers, i > 0 ? " + (# − #)²" : "(# − #)²", t, y);
      rest -= (t - y) * (t - y);
    }
  if (n_shown < n_rows)
    arithmetic_append_remainder (numbers, rest, n_rows - n_shown);
  arithmetic_append (numbers, ") / #", (double) n_rows);
  return numbers;
}

static void
write_score (Formula *formula, const GmdhStory *story)
{
  static const char *const meanings[] = {
    [CRITERION_REGULARITY] = N_ ("The sum is over the selection rows, which the fit did not see."),
    [CRITERION_PRESS] = N_ ("Each y′ comes from a fit on all the other rows."),
    [CRITERION_BIAS] = N_ ("y is fitted on the fitting rows, and y′ on the selection rows."),
    [CRITERION_FIT] = N_ ("The sum is over all the rows."),
  };
  Criterion criterion = story->growth.criterion;
  double score = gmdh_story_neuron (story, story->focus).score, n = (double) count_all_rows (story);

  formula_set_title (formula, _ ("Scoring neuron %s"), gmdh_story_name (story, story->focus).text);
  if (criterion == CRITERION_PRESS || criterion == CRITERION_BIAS)
    formula_add_equation (formula, gmdh_story_figure (story, story->focus), arithmetic_new ("# / #", score * n, n),
                          criterion == CRITERION_PRESS ? "Σ (t − y′)² / n" : "Σ (y − y′)² / n");
  else
    formula_add_equation (
        formula, gmdh_story_figure (story, story->focus),
        score > 0 ? mean_of_squares (story, criterion == CRITERION_FIT ? 1 : select_every (story), score) : NULL,
        "Σ (t − y)² / n");
  formula_add_remark (formula, "%s", _ (meanings[criterion]));
  write_polynomial (formula, story, story->focus, FALSE);
}

static void
write_selection (Formula *formula, const GmdhStory *story)
{
  const PolynomialLayer *layer = focus_layer (story);
  Signal last_survivor = { story->focus.layer, (int) layer->n_survivors - 1 };

  formula_set_title (formula, _ ("Does neuron %s survive?"), gmdh_story_name (story, story->focus).text);
  write_polynomial (formula, story, story->focus, FALSE);
  write_score_and_fate (formula, story);
  if (layer->n_survivors < layer->n_candidates)
    formula_add_remark (formula, _ ("The last survivor’s score is %s."), gmdh_story_score (story, last_survivor).text);
  else
    formula_add_remark (formula, _ ("There is room for every candidate, so none dies."));
}

static void
write_freezing (Formula *formula, const GmdhStory *story)
{
  formula_set_title (formula, _ ("Neuron %1$s freezes as %2$s"), gmdh_story_pair (story, story->focus).text,
                     gmdh_story_name (story, story->focus).text);
  write_polynomial (formula, story, story->focus, FALSE);
  formula_add_remark (formula,
                      _ ("Its coefficients never change again, and its output is an input for the next layer."));
  if (polynomial_neuron_is_held (polynomial_stack_neuron (story->growth.stack, story->focus)))
    formula_add_remark (formula, _ ("Safeguard: outside the training range it goes on in a straight line."));
  write_input_names (formula, story);
}

static const char *
describe_decision (const GmdhStory *story)
{
  const PolynomialStack *stack = story->growth.stack;

  if (stack->n_kept < stack->n_layers)
    return _ ("The layer does not gain 2%, so it is dropped and growth ends.");
  if (story->growth.stop == STOP_CONVERGED)
    return _ ("The fit is exact, so the layer is kept and growth ends.");
  if (story->growth.stop == STOP_LIMIT)
    return _ ("The layer is kept, and is the last that can be grown.");
  if (stack->n_layers == 1 || settings_is (story->snapshot->setup->settings, "stop", "never"))
    return _ ("The layer is kept whatever its score, and another will grow from it.");
  /* xgettext:no-c-format */
  return _ ("The layer gains 2% or more, so it is kept and another will grow from it.");
}

static void
write_decision (Formula *formula, const GmdhStory *story)
{
  size_t number = (size_t) story->focus.layer + 1;
  double score = gmdh_story_neuron (story, story->focus).score;
  double earlier = number > 1 ? gmdh_story_neuron (story, (Signal){ story->focus.layer - 1, 0 }).score : 0;

  formula_set_title (formula, _ ("Is layer %zu worth keeping?"), number);
  if (earlier > 0)
    formula_add_equation (formula,
                          (Quantity){ QUANTITY_ASIDE, .name = symbol_plain (_ ("gain in %")),
                                      100 * growth_gain (&story->growth, number - 1) },
                          arithmetic_new ("100 · (1 − # / #)", score, earlier), "100 · (1 − %s / %s)", _ ("best score"),
                          /* Translators: the best score of the layer before, in a formula. */
                          _ ("previous best"));
  else
    formula_add_equation (
        formula,
        (Quantity){ QUANTITY_SCORE, story->focus.layer, story->focus.unit, 0, symbol_plain (_ ("best score")), score },
        NULL, NULL);
  formula_last_line (formula)->is_given = !(earlier > 0);
  formula_add_remark (formula, "%s", describe_decision (story));
}

static void
write_winner (Formula *formula, const GmdhStory *story)
{
  guint n_ancestors = story->growth.ancestry->len - 1;

  formula_set_title (formula, _ ("The winner is the best neuron of the last kept layer"));
  write_polynomial (formula, story, story->focus, FALSE);
  write_score_and_fate (formula, story);
  if (n_ancestors > 0)
    formula_add_remark (formula,
                        ngettext ("It depends on %u earlier neuron.", "It depends on %u earlier neurons.", n_ancestors),
                        n_ancestors);
  write_input_names (formula, story);
}

static void
write_model (Formula *formula, const GmdhStory *story)
{
  const GArray *ancestry = story->growth.ancestry;

  formula_set_title (
      formula,
      ngettext ("After pruning, the model has %u neuron", "After pruning, the model has %u neurons", ancestry->len),
      ancestry->len);
  for (guint i = 0; i < (ancestry->len <= MOST_MODEL_LINES ? ancestry->len : 1); i++)
    write_polynomial (formula, story, g_array_index (ancestry, Signal, ancestry->len - 1 - i), FALSE);
  if (ancestry->len > MOST_MODEL_LINES)
    formula_add_remark (formula, _ ("Select any other neuron, dead or alive, to see its polynomial."));
  write_input_names (formula, story);
}

static void
write_neuron (Formula *formula, const GmdhStory *story)
{
  formula_set_title (formula, _ ("Neuron %1$s of layer %2$d"), gmdh_story_name (story, story->focus).text,
                     story->focus.layer + 1);
  if (growth_fate (&story->growth, story->focus) == FATE_BORN)
    write_template (formula, story);
  else
    write_polynomial (formula, story, story->focus, FALSE);
  write_score_and_fate (formula, story);
  if (growth_fate (&story->growth, story->focus) != FATE_BORN)
    write_input_names (formula, story);
}

/* Whether the focus has been through the present phase, so that the phase's formula holds for it. */
static gboolean
phase_concerns_focus (const GmdhStory *story)
{
  static const Fate outcomes[] = { FATE_BORN, FATE_FITTED, FATE_SCORED, FATE_SURVIVES, FATE_FROZEN };
  Fate fate = growth_fate (&story->growth, story->focus);

  if (story->growth.phase >= GMDH_DECIDE)
    return !story->has_selection && (story->growth.phase == GMDH_DECIDE || story->growth.ancestry != NULL);
  return (size_t) story->focus.layer + 1 == story->growth.stack->n_layers
         && (fate == outcomes[story->growth.phase] || fate == FATE_DIES);
}

void
gmdh_write_step (Explanation *out, const Snapshot *snapshot)
{
  static void (*const writers[N_GMDH_PHASES]) (Formula *, const GmdhStory *) = {
    write_birth, write_fit, write_score, write_selection, write_freezing, write_decision, write_winner, write_model,
  };
  g_auto (GmdhStory) story = gmdh_story_read (snapshot, out->subject);

  if (story.growth.stack->n_layers == 0)
    {
      out->subject.kind = SELECTED_NOTHING;
      write_start (out->formula, &story);
      return;
    }
  out->subject = gmdh_story_select (&story, story.focus);
  (phase_concerns_focus (&story) ? writers[story.growth.phase] : write_neuron) (out->formula, &story);
}

static void
write_response (Formula *formula, const GmdhStory *story, const double k[POLYNOMIAL_TERMS], const double plain[2],
                const double held[2], const char *symbols)
{
  const char *patterns[] = { NULL, " + # · #", " + # · #", " + # · # · #", " + # · #²", " + # · #²" };
  const double factors[][2] = { { 0 }, { plain[0] }, { plain[1] }, { held[0], held[1] }, { held[0] }, { held[1] } };
  Arithmetic *numbers = arithmetic_new ("#", k[0]);

  for (size_t term = 1; term < POLYNOMIAL_TERMS; term++)
    if (k[term] != 0)
      arithmetic_append (numbers, patterns[term], k[term], factors[term][0], factors[term][1]);
  formula_add_equation (formula, gmdh_story_figure (story, story->focus), numbers, "%s", symbols);
  formula_last_line (formula)->builds_on_results = story->focus.layer > 0;
}

void
gmdh_write_probe (Explanation *out, const Snapshot *snapshot)
{
  g_auto (GmdhStory) story = gmdh_story_read (snapshot, out->subject);
  PolynomialNeuron neuron = gmdh_story_neuron (&story, story.focus);
  double values[2], centred[2], held[2], k[POLYNOMIAL_TERMS];

  out->subject = gmdh_story_select (&story, story.focus);
  formula_set_title (out->formula, _ ("Neuron %1$s of layer %2$d"), gmdh_story_name (&story, story.focus).text,
                     story.focus.layer + 1);
  for (size_t i = 0; i < 2; i++)
    {
      values[i] = gmdh_story_value (&story, neuron.inputs[i].signal);
      centred[i] = values[i] - neuron.inputs[i].centre;
      held[i] = CLAMP (centred[i], neuron.inputs[i].low, neuron.inputs[i].high);
    }
  if (held[0] == centred[0] && held[1] == centred[1])
    {
      polynomial_neuron_expand (&neuron, k);
      write_response (out->formula, &story, k, values, values, TEMPLATE);
      formula_add_remark (out->formula, _ ("a is %1$s and b is %2$s."),
                          gmdh_story_name (&story, neuron.inputs[0].signal).text,
                          gmdh_story_name (&story, neuron.inputs[1].signal).text);
    }
  else
    {
      write_response (out->formula, &story, neuron.coefficients, centred, held,
                      "c₀ + c₁a + c₂b + c₃a′b′ + c₄a′² + c₅b′²");
      formula_add_remark (out->formula, _ ("An input is outside its training range. Here a and b are measured from "
                                           "their means, and a′ and b′ are held to the range."));
    }
  write_input_names (out->formula, &story);
}
