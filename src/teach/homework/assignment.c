#include "teach/homework/assignment.h"

#include "core/files.h"
#include "experiment/former-defaults.h"
#include "experiment/run-json.h"
#include "teach/homework/variant.h"

#define FORMAT "chalknet-assignment"
#define VERSION 1
#define MAX_BYTES (16 << 20)
#define ID_LENGTH 16
#define TAG_LENGTH 6

/* Room for a class list and as many numbers. */
#define N_VARIANTS (2 * (size_t) MAX_STUDENTS)

/* After so many unfit variants in a row the search ends, and after so many with known answers those are let in. */
#define PATIENCE 50

static void
assignment_clear (Assignment *self)
{
  g_free (self->id);
  g_free (self->title);
  g_free (self->name);
  g_strfreev (self->students);
  g_clear_pointer (&self->places, g_hash_table_unref);
  g_clear_pointer (&self->variants, g_ptr_array_unref);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  cJSON_Delete (self->json);
}

/* By which variants are told apart: two with the same answers would let a student copy. */
static char *
list_answers (const Problem *problem)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < problem->questions->len; i++)
    {
      const Term *question = problem_question (problem, i);
      g_autofree char *answer = term_write_answer (question, question->quantity.value);

      g_string_append_printf (text, "%s;", answer);
    }
  return g_string_free (text, FALSE);
}

static gboolean
add_variants (cJSON *json, ExerciseOrder order, char **remark, Progress *progress, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (cJSON) list = cJSON_CreateArray ();
  g_autoptr (Settings) common = NULL;
  g_autoptr (GError) fault = NULL;
  size_t wanted = order.n_variants ?: N_VARIANTS;

  order.n_variants = 1;
  /* The first would have the weights that the class has watched. */
  order.n_skipped = 1;
  for (size_t count = 0, n_unfit = 0, n_repeats = 0; count < wanted && n_unfit < PATIENCE; order.n_skipped++)
    {
      if (!progress_report (progress, (double) count / wanted, error))
        return FALSE;

      g_autoptr (GPtrArray) made =
          exercises_make (&order, order.n_skipped == 1 ? remark : NULL, NULL, fault == NULL ? &fault : NULL);
      g_autoptr (Problem) problem = made != NULL ? problem_new (made->pdata[0], fault == NULL ? &fault : NULL) : NULL;

      n_unfit = problem == NULL ? n_unfit + 1 : 0;
      if (problem != NULL && n_repeats < PATIENCE)
        n_repeats = g_hash_table_add (seen, list_answers (problem)) ? 0 : n_repeats + 1;
      if (problem == NULL || (n_repeats > 0 && n_repeats < PATIENCE))
        continue;
      common = common ?: variant_list_settings (made->pdata[0]);
      json_add (list, NULL, variant_to_json (made->pdata[0], common));
      count++;
    }
  if (common == NULL)
    return g_propagate_error (error, g_steal_pointer (&fault)), FALSE;
  json_add_settings (json, "settings", common);
  json_add (json, "variants", g_steal_pointer (&list));
  return TRUE;
}

Assignment *
assignment_make (const AssignmentOrder *order, char **remark, Progress *progress, GError **error)
{
  const LearnerType *type = order->exercise.algorithm->learner;
  GStrv students = order->students ?: (char *[]){ NULL };
  g_autofree char *usual_title = g_strdup_printf (_ ("Homework: %s"), _ (type->label));
  g_autofree char *title =
      g_utf8_make_valid (order->title != NULL && *order->title != '\0' ? order->title : usual_title, -1);
  g_autoptr (cJSON) json = cJSON_CreateObject ();

  json_add_text (json, "algorithm", type->name);
  json_add_number (json, "defaults", DEFAULTS_VERSION);
  json_add_texts (json, "students", students);
  if (!add_variants (json, order->exercise, remark, progress, error))
    return NULL;

  /* The id stands for all that decides who gets which questions, and for nothing else. */
  g_autoptr (GString) body = json_print (json);
  g_autofree char *id = g_compute_checksum_for_string (G_CHECKSUM_SHA256, body->str, -1);
  g_autoptr (cJSON) file = cJSON_CreateObject ();

  id[ID_LENGTH] = '\0';
  json_add_text (file, "format", FORMAT);
  json_add_number (file, "version", VERSION);
  json_add_text (file, "id", id);
  json_add_text (file, "title", title);
  json_add_number (file, "numbers",
                   order->n_numbers == 0 && students[0] == NULL ? USUAL_NUMBERS : (double) order->n_numbers);
  for (cJSON *field = json->child; field != NULL; field = field->next)
    cJSON_AddItemReferenceToObject (file, field->string, field);

  g_autoptr (GBytes) bytes = g_string_free_to_bytes (json_print (file));
  return assignment_parse (bytes, title, error);
}

gboolean
assignment_save (const Assignment *self, const char *path, GError **error)
{
  return file_replace (path, g_bytes_get_data (self->bytes, NULL), (gssize) g_bytes_get_size (self->bytes), error);
}

gboolean
path_is_assignment (const char *path)
{
  const char *suffix = strrchr (path, '.');

  return suffix != NULL && g_ascii_strcasecmp (suffix, ASSIGNMENT_SUFFIX) == 0;
}

static void
read_class (Assignment *self, JsonReader *reader)
{
  g_autoptr (GError) fault = NULL;

  self->students = json_get_texts (reader, self->json, "students", 0, MAX_STUDENTS, NULL);
  self->places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (json_reader_failed (reader))
    return;
  if (!students_check ((const char *const *) self->students, &fault))
    json_refuse (reader, self->json, "students", "%s", fault->message);
  for (int i = 0; self->students[i] != NULL; i++)
    g_hash_table_insert (self->places, student_key (self->students[i]), GINT_TO_POINTER (i + 1));
  self->n_numbers = json_get_size (reader, self->json, "numbers", self->students[0] == NULL, MAX_STUDENTS);
}

Assignment *
assignment_parse (GBytes *bytes, const char *name, GError **error)
{
  g_autoptr (Assignment) self = shared_new (Assignment, assignment_clear);
  const cJSON *json = self->json = json_parse (bytes, name, error), *variant;
  g_auto (JsonReader) reader = { .root = json, .name = name };

  if (json == NULL)
    return NULL;
  json_check_format (&reader, json, FORMAT, VERSION);
  self->bytes = g_bytes_ref (bytes);
  self->name = g_strdup (name);
  self->id = g_strdup (json_get_text (&reader, json, "id"));
  self->title = g_strdup (json_get_text (&reader, json, "title"));
  self->variants = g_ptr_array_new ();
  read_class (self, &reader);

  const char *algorithm = json_get_text (&reader, json, "algorithm");
  const cJSON *variants = json_get_list (&reader, json, "variants", 1, G_MAXINT, NULL);

  cJSON_ArrayForEach (variant, variants)
    g_ptr_array_add (self->variants, (gpointer) variant);
  if (algorithm != NULL
      && ((self->algorithm = algorithm_find (algorithm, NULL)) == NULL || self->algorithm->recipe == NULL))
    json_refuse (&reader, json, "algorithm", _ ("This version of Chalknet has no exercise on that algorithm."));
  if (!json_reader_failed (&reader))
    shared_unref (variant_read (&reader, self->variants->pdata[0], self->algorithm));
  return json_reader_finish (&reader, error) ? g_steal_pointer (&self) : NULL;
}

Assignment *
assignment_load (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = file_read (path, MAX_BYTES, error);
  g_autofree char *name = g_filename_display_basename (path);

  return bytes != NULL ? assignment_parse (bytes, name, error) : NULL;
}

int
assignment_find_student (const Assignment *self, const char *student)
{
  g_autofree char *key = student_key (student);

  return GPOINTER_TO_INT (g_hash_table_lookup (self->places, key)) - 1;
}

gboolean
assignment_expects (const Assignment *self, const char *student)
{
  g_autofree char *key = student_key (student);

  return self->students[0] == NULL || g_hash_table_contains (self->places, key)
         || (self->n_numbers > 0 && g_ascii_string_to_unsigned (key, 10, 1, self->n_numbers, NULL, NULL));
}

static char *
hash_student (const Assignment *self, const char *student)
{
  g_autofree char *key = student_key (student), *text = g_strconcat (self->id, " ", key, NULL);

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
}

size_t
assignment_find_variant (const Assignment *self, const char *student)
{
  g_autofree char *key = student_key (student), *hash = hash_student (self, student);
  size_t n_listed = g_hash_table_size (self->places), count = self->variants->len;
  int place = assignment_find_student (self, student);
  guint64 number;

  if (place >= 0)
    return (size_t) place % count;
  if (g_ascii_string_to_unsigned (key, 10, 1, MAX_STUDENTS, &number, NULL))
    return (n_listed + number - 1) % count;
  hash[8] = '\0';
  number = g_ascii_strtoull (hash, NULL, 16);
  return count > n_listed ? n_listed + number % (count - n_listed) : number % count;
}

Problem *
assignment_get_problem (const Assignment *self, const char *student, GError **error)
{
  g_auto (JsonReader) reader = { .root = self->json, .name = self->name };

  if (!student_check (student, error))
    return NULL;

  Problem *problem =
      variant_read (&reader, self->variants->pdata[assignment_find_variant (self, student)], self->algorithm);
  json_reader_finish (&reader, error);
  return problem;
}

char *
assignment_name_file (const Assignment *self, const char *student, const char *suffix)
{
  g_autofree char *name = student_file_name (student), *hash = hash_student (self, student);

  return g_strdup_printf ("%s-%.*s%s", name, TAG_LENGTH, hash, suffix);
}
