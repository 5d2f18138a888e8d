#include "experiment/snapshot.h"

#include <math.h>

static void
snapshot_clear (Snapshot *self)
{
  shared_unref (self->setup);
  shared_unref (self->now);
  shared_unref (self->before);
  shared_unref (self->unedited);
  shared_unref (self->result);
  shared_unref (self->train_classes);
  shared_unref (self->test_classes);
  g_clear_pointer (&self->curve, g_array_unref);
  g_clear_pointer (&self->marks, g_array_unref);
  g_clear_pointer (&self->edits, g_array_unref);
  g_clear_pointer (&self->recent, g_ptr_array_unref);
  g_clear_pointer (&self->waypoints, g_ptr_array_unref);
  shared_unref (self->unreached);
  g_free (self->history.epochs);
  g_free (self->history.weights);
  g_free (self->path.epochs);
  g_free (self->path.weights);
}

Snapshot *
snapshot_new (Setup *setup)
{
  Snapshot *self = shared_new (Snapshot, snapshot_clear);

  self->setup = shared_ref (setup);
  self->train = self->test = scores_none ();
  return self;
}

Snapshot *
snapshot_probe (const Snapshot *self, const double *raw)
{
  if (self->result == NULL)
    return NULL;

  const Pipeline *pipeline = self->setup->dataset->pipeline;
  g_autoptr (Samples) row = samples_new (1, pipeline->n_features, 1, 0);
  Snapshot *probe = snapshot_new (self->setup);

  pipeline_encode (pipeline, raw, row->inputs);
  probe->now = network_probe (self->result, row->inputs);
  probe->now->cursor = self->now->cursor;
  probe->result = shared_ref (self->result);
  probe->is_probe = TRUE;
  probe->probe_level = pipeline_level (pipeline, raw);
  probe->train = self->train;
  probe->test = self->test;
  probe->train_classes = shared_ref (self->train_classes);
  probe->test_classes = shared_ref (self->test_classes);
  probe->reached = self->reached;
  probe->end_known = self->end_known;
  probe->curve = g_array_copy (self->curve);
  probe->marks = g_array_copy (self->marks);
  probe->edits = g_array_copy (self->edits);
  probe->can_redo = self->can_redo;
  probe->waypoints = g_ptr_array_ref (self->waypoints);
  probe->is_stand_in = self->is_stand_in;
  return probe;
}

/* All else is borrowed from the step. */
static void
preview_clear (Snapshot *self)
{
  shared_unref (self->now);
  shared_unref (self->result);
  g_array_unref (self->edits);
  shared_unref (self->previewed);
}

Snapshot *
snapshot_preview (Snapshot *self, const Edit *edits, size_t n_edits, Observation *now, Network *result)
{
  Snapshot *preview = shared_new (Snapshot, preview_clear);
  guint group = self->edits->len > 0 ? g_array_index (self->edits, TimedEdit, self->edits->len - 1).group + 1 : 1;

  *preview = *self;
  preview->previewed = shared_ref (self);
  preview->unedited = self->unedited ?: (n_edits > 0 ? self->now : NULL);
  preview->edits = g_array_copy (self->edits);
  for (size_t i = 0; i < n_edits; i++)
    g_array_append_vals (preview->edits, &(TimedEdit){ snapshot_cursor (self)->position, group, edits[i] }, 1);
  preview->now = now;
  preview->result = result;
  preview->train = preview->test = scores_none ();
  preview->train_classes = preview->test_classes = NULL;
  return preview;
}

double
snapshot_level (const Snapshot *self)
{
  const double *levels = self->setup->dataset->train->levels;

  if (self->is_probe)
    return self->probe_level;
  return self->now->row < 0 ? NAN : levels != NULL ? levels[self->now->row] : 0;
}

static gboolean
check_exportable (const Snapshot *self, GError **error)
{
  if (self->result == NULL)
    return fail (error, CHALKNET_ERROR_DATA, _ ("There is no trained network yet. Step forward first."));
  if (snapshot_cursor (self)->stop == STOP_DIVERGED || !network_is_finite (self->result))
    return fail (error, CHALKNET_ERROR_DIVERGED,
                 _ ("Training diverged, so there is no model to save. Try a smaller rate."));
  return TRUE;
}

Model *
snapshot_to_model (const Snapshot *self, Progress *progress, GError **error)
{
  const Setup *setup = self->setup;
  const Dataset *dataset = setup->dataset;

  if (!check_exportable (self, error))
    return NULL;
  if (setup->only_shows)
    return shared_ref (setup->model);

  g_autoptr (Model) model = model_new (setup->algorithm, dataset->pipeline, self->result, setup->settings);
  gboolean measured = self->train.n_rows > 0;

  /* The path of the first weights means nothing elsewhere. */
  settings_set (model->settings, "weights", NULL);
  settings_set (model->settings, "test-file", NULL);
  model->data_name = g_strdup (dataset->table->name);
  model->epochs = setup->type->drops_epochs ? snapshot_cursor (self)->best_epoch : snapshot_cursor (self)->epochs;
  model->stop = snapshot_cursor (self)->stop;
  model->train_classes = shared_ref (self->train_classes);
  model->test_classes = shared_ref (self->test_classes);
  model->train = measured ? self->train
                          : scores_judge (self->result, dataset->train, dataset->train, dataset->pipeline,
                                          &model->train_classes, progress);
  model->test = measured ? self->test
                         : scores_judge (self->result, dataset->test, dataset->train, dataset->pipeline,
                                         &model->test_classes, progress);
  return progress_report (progress, 1, error) ? g_steal_pointer (&model) : NULL;
}

gboolean
network_has_selection (const Network *network, Selection selection)
{
  if (selection.kind == SELECTED_NOTHING || selection.layer < 0 || selection.layer >= (int) network->n_layers)
    return FALSE;
  return selection.unit >= 0 && selection.unit < (int) network->layers[selection.layer].n_units
         && (selection.kind == SELECTED_NEURON
             || (selection.input >= EDIT_BIAS && selection.input < (int) network->layers[selection.layer].n_inputs));
}
