/* Feeds the model reader. A model that it accepts must predict, export and save. */
#include "model/export.h"
#include "model/json.h"
#include "target.h"

static void
predict_one_row (const Model *model)
{
  const Pipeline *pipeline = model->pipeline;
  g_autoptr (Samples) row = samples_new (1, pipeline->n_features, pipeline_n_outputs (pipeline), pipeline->n_classes);
  g_autofree double *raw = g_new0 (double, pipeline->n_columns);
  g_autofree double *outputs = g_new (double, model->network->n_outputs);
  int class_index;

  pipeline_encode (pipeline, raw, row->inputs);
  network_respond (model->network, row->inputs, 1, outputs, &class_index);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (cJSON) json = json_parse (bytes, "fuzz", &error);
  g_autoptr (Model) model = json != NULL ? model_from_json (json, "fuzz", &error) : NULL;

  g_assert_true ((model == NULL) != (error == NULL));
  if (model == NULL)
    return 0;

  predict_one_row (model);
  for (const ExportFormat *format = export_formats; format->name != NULL; format++)
    g_string_free (format->write (model), TRUE);
  cJSON_Delete (model_to_json (model));
  return 0;
}
