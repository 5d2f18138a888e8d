#include "explain/explainer.h"
#include "learn/balance.h"

#include <math.h>

static gboolean
phase_has_name (const Snapshot *snapshot, int phase, const char *name)
{
  return phase != PHASE_NONE && g_str_equal (snapshot->setup->type->phases[phase].name, name);
}

gboolean
snapshot_phase_is (const Snapshot *snapshot, const char *name)
{
  return phase_has_name (snapshot, snapshot_cursor (snapshot)->phase, name);
}

void
explanation_add_code (Explanation *self, int indent, gboolean is_lit, const char *text)
{
  CodeLine line = { g_strdup (text), indent, is_lit };

  g_array_append_val (self->code, line);
}

static void
code_line_clear (CodeLine *line)
{
  g_free (line->text);
}

static void
write_saved_model (Explanation *out, const Snapshot *snapshot)
{
  const Model *model = snapshot->setup->model;

  if (snapshot->is_stand_in)
    {
      formula_set_title (out->formula, _ ("The saved step"));
      formula_add_remark (out->formula, _ ("Its arithmetic will appear once the steps before it have been replayed."));
      return;
    }
  formula_set_title (out->formula, _ ("A saved model"));
  if (model != NULL && model->data_name != NULL)
    /* Translators: the name of an algorithm, then of a data set. */
    formula_add_remark (out->formula, _ ("%s, trained on %s."), _ (model->algorithm->learner->label), model->data_name);
  formula_add_remark (out->formula, _ ("Try an input to watch it flow through the network."));
}

static void
write_one_edit (Explanation *out, const Snapshot *snapshot, const Edit *edit)
{
  const Network *old = snapshot->unedited->network;
  gboolean is_rate = edit->kind == EDIT_RATE;
  Symbol name = is_rate ? (Symbol){ "α′" } : symbol_for_weight (old, edit->layer, edit->unit, edit->input);
  double was = is_rate ? observation_get_number (snapshot->unedited, VALUE_RATE)
                       : network_weight (old, edit->layer, edit->unit, edit->input);
  g_autofree char *remark = g_strdup_printf (_ ("It was %s."), symbol_for_number (was, 4).text);
  NumberText value = symbol_for_number (edit->value, 10);

  formula_add_line (out->formula, &(FormulaLine){ .name = name.text,
                                                  .result = value.text,
                                                  .shows = { QUANTITY_NEW_WEIGHT, edit->layer, edit->unit, edit->input,
                                                             name, edit->value },
                                                  .remark = remark });
  if (!is_rate)
    out->subject = (Selection){ SELECTED_EDGE, edit->layer, edit->unit, edit->input };
}

/* FALSE if no weight or rate was changed at this step. */
static gboolean
write_edits (Explanation *out, const Snapshot *snapshot)
{
  const size_t most_shown = 3;
  size_t count = 0;

  for (guint i = snapshot->unedited != NULL && snapshot->edits != NULL ? snapshot->edits->len : 0; i-- > 0;)
    {
      const TimedEdit *timed = &g_array_index (snapshot->edits, TimedEdit, i);

      if (timed->position == snapshot_cursor (snapshot)->position && timed->edit.kind != EDIT_CUE
          && count++ < most_shown)
        write_one_edit (out, snapshot, &timed->edit);
    }
  if (count == 0)
    return FALSE;

  formula_set_title (out->formula, ngettext ("%zu change by hand", "%zu changes by hand", count), count);
  if (!snapshot_cursor (snapshot)->finished)
    formula_add_remark (out->formula, _ ("Training goes on from here with the new values."));
  return TRUE;
}

/* The network answers a difference from a series' last value, which is still to be added. */
static void
write_level (Explanation *self, const Snapshot *snapshot)
{
  const Pipeline *pipeline = snapshot->setup->dataset->pipeline;
  g_autoptr (Samples) row = samples_new (1, pipeline->n_features, 1, 0);
  double level = snapshot_level (snapshot), output;

  memcpy (row->inputs, observation_get (snapshot->now, VALUE_INPUTS, 0, NULL), row->n_inputs * sizeof (double));
  network_respond (snapshot->result, row->inputs, 1, &output, NULL);

  double difference = pipeline_output_to_units (pipeline, 0, output);
  /* The network's own answer is that of unit 0. */
  Quantity answer = { QUANTITY_ANSWER, .unit = 1, .name = symbol_plain (pipeline->targets[0].name),
                      level + difference };
  formula_add_equation (self->formula, answer, arithmetic_new ("# + #", level, difference), "L + (%s)",
                        pipeline_output_name (pipeline, 0));

  /* It goes first, as the last lines give way where room is short. */
  FormulaLine line = *formula_last_line (self->formula);
  FormulaLine *lines = &g_array_index (self->formula->lines, FormulaLine, 0);

  line.builds_on_results = TRUE;
  memmove (lines + 1, lines, (self->formula->lines->len - 1) * sizeof line);
  lines[0] = line;
}

/* While a weight is dragged, the step's values belong to the old weights. Its sample is sent through the new ones. */
static void
write_preview (Explanation *out, const Snapshot *snapshot)
{
  g_autoptr (Explanation) held = explanation_new (snapshot->previewed, out->subject);
  g_autoptr (Observation) now =
      network_probe (snapshot->now->network, observation_get (snapshot->now, VALUE_INPUTS, 0, NULL));
  Snapshot probe = { snapshot->setup, now, .result = snapshot->result, .is_probe = TRUE,
                     .probe_level = snapshot_level (snapshot) };

  out->subject = held->subject;
  explainer_for (snapshot)->write_probe (out, &probe);
}

Explanation *
explanation_new (const Snapshot *snapshot, Selection selection)
{
  return explanation_new_rounded (snapshot, selection, 0);
}

Explanation *
explanation_new_rounded (const Snapshot *snapshot, Selection selection, int decimals)
{
  const Explainer *explainer = explainer_for (snapshot);
  Explanation *self = g_new0 (Explanation, 1);

  self->code = g_array_new (FALSE, FALSE, sizeof (CodeLine));
  g_array_set_clear_func (self->code, (GDestroyNotify) code_line_clear);
  self->formula = formula_new ();
  self->formula->decimals = decimals;
  self->subject = selection;
  if (snapshot->turn.number > 0)
    self->subject = (Selection){ SELECTED_NEURON, snapshot->turn.layer, snapshot->turn.unit };

  explainer->write_code (self, snapshot);
  for (guint i = 0; i < self->code->len && (snapshot->is_probe || snapshot_is_still (snapshot)); i++)
    g_array_index (self->code, CodeLine, i).is_lit = FALSE;

  if (snapshot->is_probe)
    explainer->write_probe (self, snapshot);
  else if (snapshot_is_still (snapshot))
    write_saved_model (self, snapshot);
  else if (snapshot->previewed != NULL && observation_get (snapshot->now, VALUE_INPUTS, 0, NULL) != NULL)
    write_preview (self, snapshot);
  else if (!write_edits (self, snapshot))
    explainer->write_step (self, snapshot);
  if (snapshot->is_probe && pipeline_is_relative (snapshot->setup->dataset->pipeline))
    write_level (self, snapshot);
  return self;
}

void
explanation_free (Explanation *self)
{
  g_array_unref (self->code);
  formula_free (self->formula);

  g_free (self);
}

guint64
cursor_present_epoch (const Cursor *cursor)
{
  return cursor->epochs + ((cursor->boundaries & GRAIN_EPOCH) == 0);
}

char *
explain_status (const Snapshot *snapshot)
{
  const Explainer *explainer = explainer_for (snapshot);
  const Cursor *cursor = snapshot_cursor (snapshot);
  unsigned long epoch = cursor_present_epoch (cursor);
  char *status;

  if (snapshot->is_probe)
    return g_strdup (_ ("Trying an input"));
  if (snapshot_is_still (snapshot))
    return g_strdup (snapshot->is_stand_in ? _ ("The saved step") : _ ("A saved model"));
  if (explainer->describe_status != NULL && (status = explainer->describe_status (snapshot)) != NULL)
    return status;
  if (cursor->phase == PHASE_NONE)
    return g_strdup (_ ("Before the first step"));
  if (cursor->sample == 0)
    /* Translators: %s is a phase, such as "restart". */
    return g_strdup_printf (_ ("Epoch %lu · %s"), epoch, _ (snapshot->setup->type->phases[cursor->phase].label));
  if (snapshot->turn.number > 0)
    /* Translators: a phase, such as "forward", and the name of a neuron. */
    return g_strdup_printf (_ ("Epoch %lu · sample %u of %u · %s, %s"), epoch, cursor->sample, cursor->n_samples,
                            _ (snapshot->setup->type->phases[cursor->phase].label),
                            symbol_for_unit (snapshot->now->network, snapshot->turn.layer, snapshot->turn.unit).text);
  /* Translators: %s is a phase, such as "update". */
  return g_strdup_printf (_ ("Epoch %lu · sample %u of %u · %s"), epoch, cursor->sample, cursor->n_samples,
                          _ (snapshot->setup->type->phases[cursor->phase].label));
}

char *
explain_next (const Snapshot *snapshot, Grain grain)
{
  const Explainer *explainer = explainer_for (snapshot);
  const Cursor *cursor = snapshot_cursor (snapshot);
  char *label;

  if (snapshot->is_probe && !snapshot_is_still (snapshot))
    return g_strdup (_ ("Go on training"));
  if (snapshot_is_still (snapshot) || cursor->finished)
    return g_strdup (snapshot->is_stand_in ? _ ("Next step") : _ ("Finished"));
  if (snapshot_is_midway (snapshot) && (grain == GRAIN_NEURON || grain == GRAIN_PHASE))
    return g_strdup (grain == GRAIN_NEURON ? _ ("Next neuron") : _ ("Finish this phase"));
  if (grain == GRAIN_NEURON)
    grain = GRAIN_PHASE;
  if (explainer->describe_next != NULL && (label = explainer->describe_next (snapshot, grain)) != NULL)
    return label;
  if (grain == GRAIN_PHASE || cursor->stop != STOP_NONE)
    return g_strdup (_ (snapshot->setup->type->phases[cursor->next_phase].action));
  if (grain == GRAIN_SAMPLE)
    return g_strdup (cursor->boundaries & grain ? _ ("Next sample") : _ ("Finish this sample"));
  return g_strdup (cursor->boundaries & grain ? _ ("Next epoch") : _ ("Finish this epoch"));
}

static char *
describe_common_stop (const Cursor *cursor)
{
  unsigned long epochs = cursor->epochs;

  switch (cursor->stop)
    {
    case STOP_DIVERGED:
      return g_strdup (_ ("Training diverged: each step overshot, and the error grew without bound."));
    case STOP_LIMIT:
      return g_strdup_printf (
          ngettext ("Training reached its limit of %lu epoch.", "Training reached its limit of %lu epochs.", epochs),
          epochs);
    case STOP_NO_GAIN:
      return g_strdup (_ ("The error stopped improving."));
    default:
      return g_strdup (_ ("Training is finished."));
    }
}

char *
explain_stop (const Snapshot *snapshot, char **advice)
{
  const Explainer *explainer = explainer_for (snapshot);
  gboolean has_stopped = snapshot_cursor (snapshot)->finished && !snapshot->is_probe && !snapshot->is_question
                         && !snapshot_is_still (snapshot);
  char *stop = has_stopped && explainer->describe_stop != NULL ? explainer->describe_stop (snapshot) : NULL;

  if (advice != NULL)
    *advice = has_stopped ? advice_to_text (advice_choose (snapshot), snapshot) : NULL;
  return stop == NULL && has_stopped ? describe_common_stop (snapshot_cursor (snapshot)) : stop;
}

char *
explain_comparison (const Snapshot *snapshot)
{
  const Explainer *explainer = explainer_for (snapshot);
  const Cursor *cursor = snapshot_cursor (snapshot);

  if (explainer->describe_comparison == NULL || !cursor->finished || cursor->stop == STOP_DIVERGED
      || snapshot_is_still (snapshot) || balance_is_on (snapshot->setup->settings, snapshot->setup->dataset->train))
    return NULL;
  return explainer->describe_comparison (snapshot);
}

gboolean
explain_succeeded (const Snapshot *snapshot)
{
  const Explainer *explainer = explainer_for (snapshot);

  return explainer->has_succeeded != NULL ? explainer->has_succeeded (snapshot)
                                          : snapshot_cursor (snapshot)->stop == STOP_CONVERGED;
}
