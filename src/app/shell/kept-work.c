#include "app/shell/kept-work.h"

#include "experiment/run-json.h"
#include "experiment/table-json.h"

#include <glib/gstdio.h>

#define FORMAT "chalknet-window"
#define VERSION 1

/* A larger table that came from a file is read from there again. */
#define MAX_COPIED_CELLS 2000000

/* The members of a demonstration that grow with its rows. */
static const char *const row_keys[] = { "train_rows", "test_rows" };

static const char *const source_keys[N_SOURCES] = { "data",   "weights", "model", "demonstration",
                                                    "lesson", "applied", "test" };

static void
kept_work_clear (KeptWork *self)
{
  shared_unref (self->snapshot);
  on_screen_clear (&self->on_screen);
  for (SourceKind kind = 0; kind < N_SOURCES; kind++)
    g_free (self->sources[kind]);
  g_ptr_array_unref (self->drafts);
  g_free (self->lesson);
  shared_unref (self->lecture);
}

KeptWork *
kept_work_new (void)
{
  KeptWork *self = shared_new (KeptWork, kept_work_clear);

  self->drafts = g_ptr_array_new_with_free_func (SHARED_UNREF);
  return self;
}

static void
bulk_file_clear (struct BulkFile *self)
{
  shared_clear (&self->of);
  g_clear_pointer (&self->name, g_free);
}

void
bulk_clear (Bulk *self)
{
  bulk_file_clear (&self->table);
  bulk_file_clear (&self->rows);
  bulk_file_clear (&self->lecture);
  g_clear_pointer (&self->stamp, g_free);
}

/* NULL if there is no such file. */
static char *
stamp_file (const char *path)
{
  GStatBuf status;

  return path != NULL && g_stat (path, &status) == 0 ? g_strdup_printf (
             "%" G_GINT64_FORMAT " %" G_GINT64_FORMAT, (gint64) status.st_size, (gint64) status.st_mtime)
                                                     : NULL;
}

/* Under a new name, since the index on the shelf still names the old file. */
static gboolean
write_bulk_file (struct BulkFile *self, gconstpointer of, const cJSON *json, Shelf *shelf, GError **error)
{
  g_autofree char *name = g_uuid_string_random (), *path = shelf_get_path (shelf, name);

  if (!json_save (json, path, error))
    return FALSE;
  bulk_file_clear (self);
  *self = (struct BulkFile){ shared_ref (of), g_steal_pointer (&name) };
  return TRUE;
}

static gboolean
write_table (const KeptWork *self, Shelf *shelf, Bulk *bulk, GError **error)
{
  const Setup *setup = self->snapshot->setup;
  const Table *table = setup->dataset->table;

  if (table == bulk->table.of)
    return TRUE;
  bulk_file_clear (&bulk->table);
  g_clear_pointer (&bulk->stamp, g_free);
  if (table != NULL && setup->source != NULL && table->n_test_rows == 0
      && table->n_rows * table->n_columns > MAX_COPIED_CELLS)
    bulk->stamp = stamp_file (self->sources[SOURCE_DATA]);
  if (table == NULL || bulk->stamp != NULL)
    {
      bulk->table.of = shared_ref (table);
      return TRUE;
    }

  g_autoptr (cJSON) json = table_to_json (table);
  return write_bulk_file (&bulk->table, table, json, shelf, error);
}

/* Takes them out of @run. */
static gboolean
write_rows (const Dataset *dataset, cJSON *run, Shelf *shelf, Bulk *bulk, GError **error)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();

  for (size_t i = 0; i < G_N_ELEMENTS (row_keys); i++)
    json_add (json, row_keys[i], cJSON_DetachItemFromObject (run, row_keys[i]));
  return dataset == bulk->rows.of || write_bulk_file (&bulk->rows, dataset, json, shelf, error);
}

static gboolean
write_lecture (const Lesson *lecture, Shelf *shelf, struct BulkFile *file, GError **error)
{
  g_autofree char *name = g_uuid_string_random (), *path = shelf_get_path (shelf, name);

  if (lecture == file->of)
    return TRUE;
  if (lecture != NULL && !lecture_save (lecture, path, NULL, error))
    return FALSE;
  bulk_file_clear (file);
  if (lecture != NULL)
    *file = (struct BulkFile){ shared_ref (lecture), g_steal_pointer (&name) };
  return TRUE;
}

static void
write_draft (cJSON *json, const LooseDraft *loose)
{
  const Draft *draft = loose->draft;
  cJSON *rows = json_add (json, "rows", cJSON_CreateArray ()), *roles = json_add (json, "roles", cJSON_CreateArray ());

  json_add_text (json, "name", draft->name);
  json_add_number (json, "grid_width", (double) draft->grid_width);
  cJSON_AddBoolToObject (json, "mixes_words", draft->mixes_words);
  cJSON_AddBoolToObject (json, "is_present", loose->is_present);
  json_add_settings (json, "wishes", loose->wishes);
  for (size_t i = 0; i < draft_n_columns (draft); i++)
    json_add_number (roles, NULL, draft_declared (draft, i));
  for (size_t row = 0; row <= draft_n_rows (draft); row++)
    {
      cJSON *cells = json_add (rows, NULL, cJSON_CreateArray ());

      for (size_t i = 0; i < draft_n_columns (draft); i++)
        json_add_text (cells, NULL, draft_cell (draft, row, i));
    }
}

gboolean
kept_work_write (const KeptWork *self, Shelf *shelf, Bulk *bulk, GError **error)
{
  g_autoptr (cJSON) run = demonstration_to_json (self->snapshot, &self->on_screen, FALSE, NULL, error);
  if (run == NULL || !write_table (self, shelf, bulk, error)
      || !write_rows (self->snapshot->setup->dataset, run, shelf, bulk, error)
      || !write_lecture (self->lecture, shelf, &bulk->lecture, error))
    return FALSE;

  g_autoptr (cJSON) json = cJSON_CreateObject ();
  g_autofree char *path = shelf_get_path (shelf, SHELF_INDEX);
  cJSON *sources = json_add (json, "sources", cJSON_CreateObject ());
  cJSON *drafts = json_add (json, "drafts", cJSON_CreateArray ());

  json_add_text (json, "format", FORMAT);
  json_add_number (json, "version", VERSION);
  json_add (json, "run", g_steal_pointer (&run));
  json_add_text (json, "table", bulk->table.name);
  json_add_text (json, "rows", bulk->rows.name);
  json_add_text (json, "stamp", bulk->stamp);
  cJSON_AddBoolToObject (json, "is_as_read", self->snapshot->setup->source != NULL);
  json_add_number (json, "unsaved", self->unsaved);
  cJSON_AddBoolToObject (json, "is_editing", self->is_editing);
  json_add_text (json, "lesson", self->lesson);
  json_add_text (json, "lecture", bulk->lecture.name);
  cJSON_AddBoolToObject (json, "is_lecture_saved", self->is_lecture_saved);
  json_add_number (json, "page", (double) self->page);
  for (SourceKind kind = 0; kind < N_SOURCES; kind++)
    json_add_text (sources, source_keys[kind], self->sources[kind]);
  for (guint i = 0; i < self->drafts->len; i++)
    write_draft (json_add (drafts, NULL, cJSON_CreateObject ()), self->drafts->pdata[i]);
  if (!json_save (json, path, error))
    return FALSE;
  shelf_tidy (shelf, (const char *[]){ bulk->rows.name, bulk->table.name ?: "", bulk->lecture.name, NULL });
  return TRUE;
}

static const char *
get_text_or_null (JsonReader *reader, const cJSON *item, const char *key)
{
  return item != NULL && json_has (item, key) ? json_get_text (reader, item, key) : NULL;
}

static void
read_draft (KeptWork *self, JsonReader *reader, const cJSON *json)
{
  size_t n_columns = 0, row = 0, column = 0;
  const cJSON *roles = json_get_list (reader, json, "roles", 1, MAX_DRAFT_CELLS, &n_columns), *item;
  const cJSON *rows = json_get_list (reader, json, "rows", 1, MAX_DRAFT_ROWS + 1, NULL);
  const char *name = json_get_text (reader, json, "name");
  g_autoptr (Settings) wishes = json_get_settings (reader, json, "wishes");
  g_autoptr (Draft) draft = NULL;

  cJSON_ArrayForEach (item, rows)
    {
      g_auto (GStrv) cells = json_get_texts (reader, item, NULL, n_columns, n_columns, NULL);

      if (json_reader_failed (reader))
        return;
      if (row == DRAFT_HEADER)
        draft = draft_new (name, (const char *const *) cells);
      for (size_t i = 0; row != DRAFT_HEADER && i < n_columns; i++)
        draft_set_cell (draft, row, i, cells[i]);
      row++;
    }
  if (draft == NULL)
    return;
  cJSON_ArrayForEach (item, roles)
    g_array_index (draft->declared, Declared, column++) = json_get_size (reader, item, NULL, 0, DECLARED_ROW_NAMES);
  draft->grid_width = json_get_size (reader, json, "grid_width", 0, n_columns);
  draft->mixes_words = json_get_boolean (reader, json, "mixes_words");
  g_ptr_array_add (self->drafts, loose_draft_new (draft, wishes, json_get_boolean (reader, json, "is_present")));
}

static cJSON *
load_file (JsonReader *reader, const Shelf *shelf, const char *key)
{
  const char *name = json_get_text (reader, reader->root, key);
  g_autofree char *path = name != NULL ? shelf_get_path (shelf, name) : NULL;

  return path != NULL ? json_load (path, &reader->error) : NULL;
}

static void
read_lecture (KeptWork *self, JsonReader *reader, const Shelf *shelf)
{
  const char *name = get_text_or_null (reader, reader->root, "lecture");
  g_autofree char *path = name != NULL ? shelf_get_path (shelf, name) : NULL;
  g_autoptr (Lesson) read = path != NULL ? lesson_load (path, &reader->error) : NULL;

  if (read == NULL)
    return;
  self->lecture = lecture_copy (read);
  self->is_lecture_saved = json_get_boolean (reader, reader->root, "is_lecture_saved");
}

/* NULL after a fault, and for a run without data. */
static Table *
read_table (JsonReader *reader, const Shelf *shelf, const char *source, const cJSON *run, Progress *progress)
{
  const char *stamp = get_text_or_null (reader, reader->root, "stamp");
  g_autofree char *now = stamp_file (source);
  g_autoptr (Settings) given = json_get_settings (reader, run, "given");
  g_autoptr (cJSON) json = json_has (reader->root, "table") ? load_file (reader, shelf, "table") : NULL;

  if (json != NULL)
    return table_from_json (reader, json);
  if (stamp == NULL || source == NULL || json_reader_failed (reader))
    return NULL;
  if (g_strcmp0 (stamp, now) == 0)
    return table_read_source (source, given, progress, &reader->error);
  fail (&reader->error, CHALKNET_ERROR_FILE, _ ("The work cannot be resumed, because “%s” has changed or is gone."),
        source);
  return NULL;
}

Experiment *
kept_work_read (KeptWork *self, const Shelf *shelf, Progress *progress, GError **error)
{
  g_autofree char *path = shelf_get_path (shelf, SHELF_INDEX);
  g_autoptr (cJSON) json = json_load (path, error);
  if (json == NULL)
    return NULL;

  g_auto (JsonReader) reader = { .root = json, .name = path };
  json_check_format (&reader, json, FORMAT, VERSION);

  const cJSON *sources = json_get_object (&reader, json, "sources"), *item;
  const cJSON *drafts = json_get_list (&reader, json, "drafts", 0, G_MAXINT, NULL);
  cJSON *run = (cJSON *) json_get_object (&reader, json, "run");
  gboolean is_as_read = json_get_boolean (&reader, json, "is_as_read");
  self->unsaved = json_get_size (&reader, json, "unsaved", 0, LOSES_ALL);
  self->is_editing = json_get_boolean (&reader, json, "is_editing");
  self->lesson = g_strdup (get_text_or_null (&reader, json, "lesson"));
  self->page = json_get_size (&reader, json, "page", 0, G_MAXINT);
  for (SourceKind kind = 0; kind < N_SOURCES; kind++)
    self->sources[kind] = g_strdup (get_text_or_null (&reader, sources, source_keys[kind]));
  cJSON_ArrayForEach (item, drafts)
    read_draft (self, &reader, item);
  read_lecture (self, &reader, shelf);

  g_autoptr (cJSON) rows = load_file (&reader, shelf, "rows");
  g_autoptr (Table) table = read_table (&reader, shelf, self->sources[SOURCE_DATA], run, progress);
  if (!json_reader_finish (&reader, error))
    return NULL;
  for (size_t i = 0; i < G_N_ELEMENTS (row_keys); i++)
    cJSON_AddItemToObject (run, row_keys[i], cJSON_DetachItemFromObject (rows, row_keys[i]));

  Experiment *experiment = demonstration_from_json (run, path, table, &self->on_screen, progress, error);
  /* A demonstration forgets the path, which means nothing on another computer. This is the same one. */
  if (experiment != NULL && is_as_read && experiment_setup (experiment)->source == NULL)
    experiment_setup (experiment)->source = g_strdup (self->sources[SOURCE_DATA]);
  return experiment;
}
