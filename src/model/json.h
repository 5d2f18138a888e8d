/* JSON on top of cJSON: exact numbers, a layout for people, and reading that names the field at fault. */
#pragma once

#include <cJSON.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cJSON, cJSON_Delete)

/* Writing. Each function adds to @parent and returns the new item; @key is NULL when @parent is a list.
 * Numbers are kept as text, so such a tree is for printing, and must be parsed again before it can be read. */

cJSON *json_add (cJSON *parent, const char *key, cJSON *item);

/* It reads back to the same bits. What is not finite is null. */
cJSON *json_add_number (cJSON *parent, const char *key, double value);
cJSON *json_add_numbers (cJSON *parent, const char *key, const double *values, size_t count);
cJSON *json_add_matrix (cJSON *parent, const char *key, const double *values, size_t n_rows, size_t n_columns);

/* A NULL @text or @texts is null. @texts ends with NULL. */
cJSON *json_add_text (cJSON *parent, const char *key, const char *text);
cJSON *json_add_texts (cJSON *parent, const char *key, char *const *texts);

/* Indented, with a list of plain values, such as a row of weights, on one line. It ends with a line break. */
GString *json_print (const cJSON *json);

/* Prints and replaces @path atomically. */
gboolean json_save (const cJSON *json, const char *path, GError **error);

/* Parsing. It must be one UTF-8 object with nothing after it; a refusal gives @name and the line. */

cJSON *json_parse (GBytes *bytes, const char *name, GError **error);
cJSON *json_load (const char *path, GError **error);

/* Reading. The first fault is kept, as "marks.json, field layers[0].weights[2]: A number is expected here.", and
 * from then on every function returns zero, FALSE or NULL. So read on, and test before relying on a value:
 *
 *   g_auto (JsonReader) reader = { .root = json, .name = name };
 *   size_t epochs = json_get_size (&reader, json, "epochs", 0, 1000);
 *   if (!json_reader_finish (&reader, error))
 *
 * Each function reads the field @key of @item, which must be there once; with a NULL @key it reads @item itself. */
typedef struct
{
  const cJSON *root;
  const char *name; /* of the file */
  GError *error;
} JsonReader;

static inline gboolean
json_reader_failed (const JsonReader *self)
{
  return self->error != NULL;
}

/* Copies the fault to @error, if there was one, and then returns FALSE. */
gboolean json_reader_finish (const JsonReader *self, GError **error);
void json_reader_clear (JsonReader *self);

/* Records a fault of the caller's own, given as a sentence. Returns FALSE. */
gboolean json_refuse (JsonReader *self, const cJSON *item, const char *key, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* Whether an optional field is there and is not null. */
gboolean json_has (const cJSON *item, const char *key);

/* Checks the fields "format" and "version", and returns the version, which is from 1 to @newest. */
size_t json_check_format (JsonReader *self, const cJSON *item, const char *format, size_t newest);

const cJSON *json_get_object (JsonReader *self, const cJSON *item, const char *key);

/* A list of @min to @max items. @count may be NULL. */
const cJSON *json_get_list (JsonReader *self, const cJSON *item, const char *key, size_t min, size_t max,
                            size_t *count);

/* A finite number. */
double json_get_number (JsonReader *self, const cJSON *item, const char *key);

double json_get_number_or (JsonReader *self, const cJSON *item, const char *key, double otherwise);

/* A whole number from @min to @max. */
size_t json_get_size (JsonReader *self, const cJSON *item, const char *key, size_t min, size_t max);
gboolean json_get_boolean (JsonReader *self, const cJSON *item, const char *key);

/* It belongs to the tree. */
const char *json_get_text (JsonReader *self, const cJSON *item, const char *key);

/* The index of a text among @choices, which end with NULL. */
size_t json_get_choice (JsonReader *self, const cJSON *item, const char *key, const char *const *choices);

/* A new NULL-terminated list of @min to @max texts. @count may be NULL. */
char **json_get_texts (JsonReader *self, const cJSON *item, const char *key, size_t min, size_t max, size_t *count);

/* These fill @values from exactly so many numbers. */
gboolean json_get_numbers (JsonReader *self, const cJSON *item, const char *key, double *values, size_t count);
gboolean json_get_matrix (JsonReader *self, const cJSON *item, const char *key, double *values, size_t n_rows,
                          size_t n_columns);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (JsonReader, json_reader_clear)
