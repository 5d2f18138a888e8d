#include "teach/homework/hand-in.h"

#include "core/files.h"
#include "core/number-text.h"
#include "experiment/run-json.h"
#include "teach/homework/student.h"

#include <glib/gi18n.h>

#define FORMAT "chalknet-answers"
#define VERSION 1
#define MAX_BYTES (1 << 20)
#define MAX_ANSWERS 2000

HandIn *
hand_in_new (const char *assignment, const char *student)
{
  HandIn *self = g_new (HandIn, 1);

  *self = (HandIn){ g_strdup (assignment), g_strstrip (g_strdup (student)), settings_new () };
  return self;
}

void
hand_in_free (HandIn *self)
{
  g_free (self->assignment);
  g_free (self->student);
  settings_free (self->answers);
  g_free (self);
}

static void
read_answers (HandIn *self, JsonReader *reader, const cJSON *answers)
{
  const cJSON *answer;

  if (cJSON_GetArraySize (answers) > MAX_ANSWERS)
    json_refuse (reader, answers, NULL, _ ("A hand-in has at most %d answers."), MAX_ANSWERS);
  cJSON_ArrayForEach (answer, answers)
    {
      if (json_reader_failed (reader))
        return;
      if (settings_get (self->answers, answer->string) != NULL)
        json_refuse (reader, answer, NULL, _ ("This question is answered twice."));
      else if (cJSON_IsNumber (answer))
        settings_set (self->answers, answer->string, number_exact (answer->valuedouble).text);
      else if (!cJSON_IsNull (answer))
        settings_set (self->answers, answer->string, json_get_text (reader, answer, NULL));
    }
}

HandIn *
hand_in_parse (GBytes *bytes, const char *name, GError **error)
{
  g_autoptr (cJSON) json = json_parse (bytes, name, error);
  g_auto (JsonReader) reader = { .root = json, .name = name };
  g_autoptr (GError) fault = NULL;

  if (json == NULL)
    return NULL;
  json_check_format (&reader, json, FORMAT, VERSION);

  const char *assignment = json_get_text (&reader, json, "assignment");
  const char *student = json_get_text (&reader, json, "student");
  const char *saved = cJSON_GetStringValue (cJSON_GetObjectItemCaseSensitive (json, "saved"));
  g_autoptr (GDateTime) time = saved != NULL ? g_date_time_new_from_iso8601 (saved, NULL) : NULL;
  g_autoptr (HandIn) self = hand_in_new (assignment, student ?: "");

  if (student != NULL && !student_check (self->student, &fault))
    json_refuse (&reader, json, "student", "%s", fault->message);
  read_answers (self, &reader, json_get_object (&reader, json, "answers"));
  self->saved = time != NULL ? g_date_time_to_unix (time) : 0;
  return json_reader_finish (&reader, error) ? g_steal_pointer (&self) : NULL;
}

HandIn *
hand_in_load (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = file_read (path, MAX_BYTES, error);
  g_autofree char *name = g_filename_display_basename (path);

  return bytes != NULL ? hand_in_parse (bytes, name, error) : NULL;
}

gboolean
hand_in_save (const HandIn *self, const char *path, GError **error)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *saved = g_date_time_format_iso8601 (now);

  json_add_text (json, "format", FORMAT);
  json_add_number (json, "version", VERSION);
  json_add_text (json, "assignment", self->assignment);
  json_add_text (json, "student", self->student);
  json_add_text (json, "saved", saved);
  json_add_settings (json, "answers", self->answers);
  return json_save (json, path, error);
}
