#include "model.h"

static void
model_clear (Model *self)
{
  shared_unref (self->pipeline);
  shared_unref (self->network);
  settings_free (self->settings);
  g_free (self->data_name);
}

Model *
model_new (const LearnerType *type, Pipeline *pipeline, Network *network, const Settings *settings)
{
  Model *self = shared_new (Model, model_clear);

  self->type = type;
  self->pipeline = shared_ref (pipeline);
  self->network = shared_ref (network);
  self->settings = settings_copy (settings);
  return self;
}
