/* The model file; docs/model-file.md describes it. What one version has saved, every later one must read. */
#include "model/model-json.h"
#include "model/network-format.h"
#include "model/pipeline-format.h"

#include <math.h>

#define FORMAT "chalknet-model"
/* Version 2 added relative pipelines. Other models still say 1, so that earlier releases open them. */
#define VERSION 2
#define MAX_SETTINGS 200

void
json_add_scores (cJSON *parent, const char *key, const Scores *scores, Task task)
{
  if (scores->n_rows == 0)
    {
      cJSON_AddNullToObject (parent, key);
      return;
    }

  cJSON *json = cJSON_AddObjectToObject (parent, key);
  FOR_EACH_SCORE_KIND (kind, task)
    if (!kind->is_optional || !isnan (SCORE_OF (scores, kind)))
      json_add_number (json, kind->key, SCORE_OF (scores, kind));
  json_add_number (json, "rows", scores->n_rows);
}

static void
add_classes (cJSON *scores, const ClassScores *classes, const Pipeline *pipeline)
{
  cJSON *list = classes != NULL ? cJSON_AddArrayToObject (scores, "classes") : NULL;

  for (size_t i = 0; classes != NULL && i < classes->n_classes; i++)
    {
      cJSON *json = json_add (list, NULL, cJSON_CreateObject ());

      json_add_text (json, "label", pipeline->classes[i]);
      json_add_number (json, "rows", (double) classes->each[i].n_rows);
      json_add_number (json, "precision", classes->each[i].precision);
      json_add_number (json, "recall", classes->each[i].recall);
      json_add_number (json, "f1", classes->each[i].f1);
    }
}

void
model_add_scores (const Model *self, cJSON *parent)
{
  json_add_scores (parent, "train", &self->train, pipeline_task (self->pipeline));
  json_add_scores (parent, "test", &self->test, pipeline_task (self->pipeline));
  add_classes (cJSON_GetObjectItem (parent, "train"), self->train_classes, self->pipeline);
  add_classes (cJSON_GetObjectItem (parent, "test"), self->test_classes, self->pipeline);
}

static void
write_history (const Model *self, cJSON *json)
{
  json_add_text (json, "data", self->data_name);
  json_add_number (json, "epochs", (double) self->epochs);
  json_add_text (json, "stop", stop_reason_name (self->stop));

  cJSON *settings = cJSON_AddObjectToObject (json, "settings");
  for (size_t i = 0; i < settings_count (self->settings); i++)
    {
      const char *name = settings_name_at (self->settings, i);

      json_add_text (settings, name, settings_get (self->settings, name));
    }
  model_add_scores (self, cJSON_AddObjectToObject (json, "scores"));
}

cJSON *
model_to_json (const Model *self)
{
  const NetworkFormat *format = self->algorithm->format;
  cJSON *json = cJSON_CreateObject ();

  json_add_text (json, "format", FORMAT);
  json_add_number (json, "version", pipeline_is_relative (self->pipeline) ? VERSION : 1);
  json_add_text (json, "algorithm", self->algorithm->learner->name);
  write_history (self, json);
  pipeline_write (self->pipeline, json);
  json_add_text (json, "network", format->name);
  format->write (self->network, json);
  return json;
}

gboolean
model_save (const Model *self, const char *path, GError **error)
{
  if (!network_is_finite (self->network))
    return fail (error, CHALKNET_ERROR_DIVERGED,
                 _ ("The weights have grown beyond all bounds, so there is nothing to save. Try a smaller rate."));

  g_autoptr (cJSON) json = model_to_json (self);
  return json_save (json, path, error);
}

const Algorithm *
json_get_algorithm (JsonReader *reader, const cJSON *json)
{
  const char *name = json_get_text (reader, json, "algorithm");
  g_autoptr (GError) cause = NULL;
  const Algorithm *algorithm = algorithm_find (name, &cause);

  if (algorithm == NULL)
    json_refuse (reader, json, "algorithm", "%s", cause->message);
  return algorithm;
}

static Network *
read_network (JsonReader *reader, const cJSON *json, const Algorithm *algorithm, const Pipeline *pipeline)
{
  const NetworkFormat *format = algorithm->format;
  const char *const names[] = { format->name, NULL };
  Network shape = { NULL, pipeline->n_features, pipeline_n_outputs (pipeline), pipeline->n_classes };

  if (!(algorithm->learner->tasks & pipeline_task (pipeline)))
    json_refuse (reader, json_get_object (reader, json, "pipeline"), "classes", _ ("It is missing."));
  json_get_choice (reader, json, "network", names);
  return json_reader_failed (reader) ? NULL : format->read (reader, json, &shape);
}

Scores
json_get_scores (JsonReader *reader, const cJSON *parent, const char *key)
{
  Scores scores = scores_none ();

  if (!json_has (parent, key))
    return scores;

  const cJSON *json = json_get_object (reader, parent, key);
  scores.n_rows = json_get_size (reader, json, "rows", 1, G_MAXUINT32);
  FOR_EACH_SCORE_KIND (kind, TASK_ANY)
    SCORE_OF (&scores, kind) = json_get_number_or (reader, json, kind->key, NAN);
  return scores;
}

StopReason
json_get_stop (JsonReader *reader, const cJSON *json)
{
  const char *names[STOP_DIVERGED + 1] = { NULL };

  for (StopReason reason = STOP_CONVERGED; reason <= STOP_DIVERGED; reason++)
    names[reason - STOP_CONVERGED] = stop_reason_name (reason);
  return json_has (json, "stop") ? STOP_CONVERGED + json_get_choice (reader, json, "stop", names) : STOP_NONE;
}

static void
read_settings (JsonReader *reader, const cJSON *json, Model *self)
{
  const cJSON *settings = json_get_object (reader, json, "settings"), *item;

  if (cJSON_GetArraySize (settings) > MAX_SETTINGS)
    json_refuse (reader, settings, NULL, _ ("It has more than %d fields."), MAX_SETTINGS);
  cJSON_ArrayForEach (item, settings)
    {
      const char *value = json_get_text (reader, item, NULL);
      const Parameter *parameter = parameter_find (self->algorithm->learner->parameters, item->string);
      g_autoptr (GError) cause = NULL;

      if (value == NULL)
        return;
      if (parameter != NULL && !parameter_check (parameter, value, &cause))
        json_refuse (reader, item, NULL, "%s", cause->message);
      settings_set (self->settings, item->string, value);
    }
}

static ClassScores *
read_classes (JsonReader *reader, const cJSON *parent, const char *key, size_t n_classes)
{
  const cJSON *scores = json_has (parent, key) ? json_get_object (reader, parent, key) : NULL, *item;

  if (scores == NULL || n_classes == 0 || !json_has (scores, "classes"))
    return NULL;

  size_t count = 0;
  const cJSON *list = json_get_list (reader, scores, "classes", n_classes, n_classes, &count);
  ClassScores *classes = class_scores_new (n_classes);
  ClassScore *next = classes->each;

  cJSON_ArrayForEach (item, list)
    {
      json_get_text (reader, item, "label");
      next->n_rows = json_get_size (reader, item, "rows", 0, G_MAXUINT32);
      next->precision = json_get_number (reader, item, "precision");
      next->recall = json_get_number (reader, item, "recall");
      next->f1 = json_get_number (reader, item, "f1");
      next++;
    }
  return classes;
}

static void
read_history (JsonReader *reader, const cJSON *json, Model *self)
{
  const cJSON *scores = json_get_object (reader, json, "scores");

  self->data_name = json_has (json, "data") ? g_strdup (json_get_text (reader, json, "data")) : NULL;
  self->epochs = json_get_size (reader, json, "epochs", 0, G_MAXSSIZE);
  self->stop = json_get_stop (reader, json);
  self->train = json_get_scores (reader, scores, "train");
  self->test = json_get_scores (reader, scores, "test");
  self->train_classes = read_classes (reader, scores, "train", self->pipeline->n_classes);
  self->test_classes = read_classes (reader, scores, "test", self->pipeline->n_classes);
  read_settings (reader, json, self);
}

Model *
model_from_json (const cJSON *json, const char *name, GError **error)
{
  g_auto (JsonReader) reader = { .root = json, .name = name };
  g_autoptr (Model) self = NULL;

  json_check_format (&reader, json, FORMAT, VERSION);

  const Algorithm *algorithm = json_get_algorithm (&reader, json);
  g_autoptr (Pipeline) pipeline = pipeline_read (&reader, json);
  g_autoptr (Network) network = pipeline != NULL ? read_network (&reader, json, algorithm, pipeline) : NULL;
  if (network != NULL)
    {
      self = model_new (algorithm, pipeline, network, NULL);
      read_history (&reader, json, self);
    }
  return json_reader_finish (&reader, error) ? g_steal_pointer (&self) : NULL;
}

Model *
model_load (const char *path, GError **error)
{
  g_autoptr (cJSON) json = json_load (path, error);
  g_autofree char *name = g_filename_display_basename (path);

  return json != NULL ? model_from_json (json, name, error) : NULL;
}

Network *
weights_load (const char *path, Model **whole, GError **error)
{
  g_autoptr (cJSON) json = json_load (path, error);
  g_autofree char *name = g_filename_display_basename (path);
  g_auto (JsonReader) reader = { .root = json, .name = name };

  if (json == NULL)
    return NULL;
  if (json_has (json, "format") && json_has (json, "pipeline"))
    {
      g_autoptr (Model) model = model_from_json (json, name, error);

      if (whole != NULL)
        *whole = shared_ref (model);
      return model != NULL ? shared_ref (model->network) : NULL;
    }

  Network *network = layers_read (&reader, json, &bare_weights_type, NULL);
  json_reader_finish (&reader, error);
  return network;
}
