#include "model/model.h"

static void
model_clear (Model *self)
{
  shared_unref (self->pipeline);
  shared_unref (self->network);
  shared_unref (self->train_classes);
  shared_unref (self->test_classes);
  settings_free (self->settings);
  g_free (self->data_name);
}

Model *
model_new (const Algorithm *algorithm, Pipeline *pipeline, Network *network, const Settings *settings)
{
  Model *self = shared_new (Model, model_clear);

  self->algorithm = algorithm;
  self->pipeline = shared_ref (pipeline);
  self->network = shared_ref (network);
  self->settings = settings_copy (settings);
  return self;
}

static gboolean
has_column (const Pipeline *pipeline, const PipelineColumn *column)
{
  for (const PipelineColumn *own = pipeline->columns; own < pipeline->columns + pipeline->n_columns; own++)
    if (g_str_equal (own->name, column->name))
      return (own->categories == NULL) == (column->categories == NULL);
  return FALSE;
}

static gboolean
is_same_task (const Pipeline *own, const Pipeline *fitted)
{
  gboolean same = own->n_columns == fitted->n_columns && own->n_targets == fitted->n_targets
                  && (own->classes == NULL) == (fitted->classes == NULL);

  for (size_t i = 0; same && i < fitted->n_targets; i++)
    same = g_str_equal (own->targets[i].name, fitted->targets[i].name);
  for (size_t i = 0; same && fitted->classes != NULL && i < fitted->n_classes; i++)
    same = g_strv_contains ((const char *const *) own->classes, fitted->classes[i]);
  for (size_t i = 0; same && i < fitted->n_columns; i++)
    same = has_column (own, &fitted->columns[i]);
  return same;
}

static gboolean
encodes_alike (const Pipeline *a, const Pipeline *b)
{
  gboolean alike = a->n_features == b->n_features && a->n_classes == b->n_classes
                   && pipeline_is_relative (a) == pipeline_is_relative (b);

  for (size_t i = 0; alike && i < a->n_features; i++)
    alike = g_str_equal (a->features[i].name, b->features[i].name) && a->features[i].offset == b->features[i].offset
            && a->features[i].scale == b->features[i].scale;
  for (size_t i = 0; alike && a->classes == NULL && i < a->n_targets; i++)
    alike = a->targets[i].offset == b->targets[i].offset && a->targets[i].scale == b->targets[i].scale;
  return alike;
}

gboolean
model_needs_own_pipeline (const Model *self, const Pipeline *fitted)
{
  return is_same_task (self->pipeline, fitted) && !encodes_alike (self->pipeline, fitted);
}
