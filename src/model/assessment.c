#include "model/assessment.h"

#include "dataset/table/notes.h"
#include "model/trained-rows.h"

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
  g_free (self->uses);
}

static void
count_confusion (Assessment *self, const Samples *rows, const Progress *progress)
{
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

static Samples *
choose_rows_to_score (Assessment *self, const Samples *trained, const Model *saved, Progress *progress)
{
  g_autofree gboolean *is_trained = g_new0 (gboolean, self->table->n_rows);

  if (trained != NULL)
    mark_equal_rows (self->labelled, trained, is_trained);

  gboolean is_known = saved == NULL || mark_rows_of_saved_model (saved, self->table, is_trained, progress);
  for (size_t i = 0; i < self->labelled->n_rows; i++)
    {
      size_t row = self->labelled->table_rows[i];

      self->uses[row] = is_trained[row] ? ROW_TRAINED : is_known ? ROW_TESTED : ROW_UNUSED;
    }
  if (!is_known)
    notes_add (self->notes, _ ("A saved model does not keep the rows that it learnt. If some of them are in this file, "
                               "the scores are too good."));

  g_autoptr (Samples) unseen = samples_without (self->labelled, is_trained);
  size_t n_trained = self->labelled->n_rows - unseen->n_rows;

  if (unseen->n_rows == 0)
    notes_add (self->notes, _ ("The network was trained on all these rows, so the scores say nothing of new ones."));
  else if (n_trained > 0)
    notes_add (self->notes,
               ngettext ("The network was trained on %zu row of this file, which the scores leave out.",
                         "The network was trained on %zu rows of this file, which the scores leave out.", n_trained),
               n_trained);
  return shared_ref (unseen->n_rows > 0 ? unseen : self->labelled);
}

static void
score (Assessment *self, const Samples *trained, const Model *saved, Progress *progress)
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

  g_autoptr (Samples) scored = choose_rows_to_score (self, trained, saved, progress);
  self->scores = scores_measure (self->model->network, scored, self->model->pipeline, progress);
  if (self->labelled->n_classes > 0 && self->labelled->n_classes <= MAX_CONFUSION_CLASSES)
    count_confusion (self, scored, progress);
}

Assessment *
assessment_new (Model *model, Table *table, const Samples *trained, const Model *saved, Progress *progress,
                GError **error)
{
  g_autoptr (Assessment) self = shared_new (Assessment, assessment_clear);

  self->model = shared_ref (model);
  self->table = shared_ref (table);
  self->uses = g_new0 (guint8, table->n_rows);
  self->prediction = prediction_new (model, table, error);
  if (self->prediction == NULL)
    return NULL;
  score (self, trained, saved, progress);
  return progress_report (progress, 1, error) ? g_steal_pointer (&self) : NULL;
}
