#include "model/assessment.h"

#include "dataset/table/notes.h"

#define MULTIPLICATIONS_BETWEEN_REPORTS 4000000

static void
assessment_clear (Assessment *self)
{
  prediction_free (self->prediction);
  shared_unref (self->model);
  shared_unref (self->table);
  shared_unref (self->labelled);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_free (self->confusion);
}

static void
count_confusion (Assessment *self, const Progress *progress)
{
  const Samples *rows = self->labelled;
  const Network *network = self->model->network;
  size_t n_classes = rows->n_classes, block = CLAMP (MULTIPLICATIONS_BETWEEN_REPORTS / network_cost (network), 1, 4096);
  g_autofree double *outputs = g_new (double, block * network->n_outputs);
  g_autofree int *answers = g_new (int, block);

  self->confusion = g_new0 (size_t, n_classes * (n_classes + 1));
  for (size_t first = 0; first < rows->n_rows && !progress_is_cancelled (progress); first += block)
    {
      size_t count = MIN (block, rows->n_rows - first);

      network_respond (network, samples_inputs (rows, first), count, outputs, answers);
      for (size_t i = 0; i < count; i++)
        self->confusion[rows->classes[first + i] * (n_classes + 1)
                        + (answers[i] >= 0 ? (size_t) answers[i] : n_classes)]++;
    }
}

static void
score (Assessment *self, Progress *progress)
{
  g_autoptr (GError) obstacle = NULL;
  g_autoptr (Dataset) dataset =
      dataset_new_with_pipeline (self->table, self->model->pipeline, NULL, NULL, progress, &obstacle);

  if (dataset == NULL)
    {
      self->notes = notes_copy (prediction_notes (self->prediction));
      /* Translators: %s is a sentence with the reason. */
      notes_add (self->notes, _ ("There are no scores. %s"), obstacle->message);
      return;
    }
  self->notes = g_ptr_array_ref (dataset->notes);
  self->labelled = shared_ref (dataset->train);
  self->scores = scores_measure (self->model->network, self->labelled, self->model->pipeline, progress);
  if (self->labelled->n_classes > 0 && self->labelled->n_classes <= MAX_CONFUSION_CLASSES)
    count_confusion (self, progress);
}

Assessment *
assessment_new (Model *model, Table *table, Progress *progress, GError **error)
{
  g_autoptr (Assessment) self = shared_new (Assessment, assessment_clear);

  self->model = shared_ref (model);
  self->table = shared_ref (table);
  self->prediction = prediction_new (model, table, error);
  if (self->prediction == NULL)
    return NULL;
  score (self, progress);
  return progress_report (progress, 1, error) ? g_steal_pointer (&self) : NULL;
}
