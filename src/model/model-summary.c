#include "model/model-summary.h"

char *
model_join_targets (const Model *self, const char *separator)
{
  GString *names = g_string_new (NULL);

  for (size_t i = 0; i < self->pipeline->n_targets; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? separator : "", self->pipeline->targets[i].name);
  return g_string_free (names, FALSE);
}

cJSON *
model_summarise (const Model *self)
{
  cJSON *json = cJSON_CreateObject ();
  g_autofree char *targets = model_join_targets (self, ",");

  json_add_text (json, "target", targets);
  json_add_number (json, self->algorithm->learner->epoch_key, (double) self->epochs);
  json_add_text (json, "stop", stop_reason_name (self->stop));
  model_add_scores (self, json);
  return json;
}
