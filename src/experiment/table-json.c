#include "experiment/table-json.h"

#include "experiment/run-json.h"
#include "model/pipeline-format.h"

#include <math.h>

#define MAX_SIZE 100000000
#define MAX_SAVED_SPELLINGS 100

static const char *const type_names[] = { "number", "text", "date", NULL };
static const char *const declared_names[] = { "nothing", "input", "target", "ignored", "row-names", NULL };

/* Every cell is a double: the number, or the label's index. NaN is missing. */
static void
write_cells (cJSON *item, const Column *column, size_t n_rows)
{
  g_autofree double *codes = column->type == COLUMN_TEXT ? g_new (double, n_rows) : NULL;

  for (size_t row = 0; codes != NULL && row < n_rows; row++)
    codes[row] = column->codes[row] == TABLE_NO_LABEL ? NAN : (double) column->codes[row];
  json_add_packed (item, "cells", codes ?: column->numbers, n_rows);
}

static void
write_empty_rows (cJSON *json, const GArray *rows)
{
  g_autofree double *numbers = g_new (double, rows->len);

  for (guint i = 0; i < rows->len; i++)
    numbers[i] = g_array_index (rows, guint32, i);
  json_add_packed (json, "empty_rows", numbers, rows->len);
}

static void
write_spellings (cJSON *item, const Column *column)
{
  cJSON *object = json_add (item, "spellings", cJSON_CreateObject ());

  for (size_t i = 0; i < column->n_spellings; i++)
    json_add_number (object, column->spellings[i].text, column->spellings[i].value);
}

cJSON *
table_to_json (const Table *table)
{
  cJSON *json = cJSON_CreateObject ();

  json_add_text (json, "name", table->name);
  json_add_number (json, "rows", (double) table->n_rows);
  cJSON_AddBoolToObject (json, "header", table->has_header);
  json_add_number (json, "grid_width", (double) table->grid_width);
  if (table->n_test_rows > 0)
    json_add_number (json, "test_rows", (double) table->n_test_rows);
  if (table->empty_rows != NULL)
    write_empty_rows (json, table->empty_rows);

  cJSON *columns = json_add (json, "columns", cJSON_CreateArray ());
  for (const Column *column = table->columns; column < table->columns + table->n_columns; column++)
    {
      cJSON *item = json_add (columns, NULL, cJSON_CreateObject ());

      json_add_text (item, "name", column->name);
      json_add_text (item, "type", type_names[column->type]);
      json_add_text (item, "declared", declared_names[column->declared]);
      if (column->type == COLUMN_TEXT)
        json_add_texts (item, "labels", column->labels);
      if (column->is_unnamed)
        cJSON_AddTrueToObject (item, "unnamed");
      if (column->n_spellings > 0)
        write_spellings (item, column);
      write_cells (item, column, table->n_rows);
      marks_write (column->missing, item);
    }
  return json;
}

static double *
decode_cells (JsonReader *reader, const cJSON *item, size_t n_rows)
{
  GArray *cells = json_get_packed (reader, item, "cells");

  if (cells->len != n_rows)
    json_refuse (reader, item, "cells", _ ("The number of cells differs from the number of rows."));
  return (double *) (void *) g_array_free (cells, FALSE);
}

static gboolean
is_valid_cell (const Column *column, double cell)
{
  if (column->type != COLUMN_TEXT || isnan (cell))
    return !isinf (cell);
  return cell >= 0 && cell < (double) column->n_labels && cell == floor (cell);
}

static void
read_spellings (JsonReader *reader, const cJSON *item, Column *column)
{
  const cJSON *object = json_get_object (reader, item, "spellings"), *field;

  if (cJSON_GetArraySize (object) > MAX_SAVED_SPELLINGS)
    {
      json_refuse (reader, object, NULL, _ ("It has more than %d fields."), MAX_SAVED_SPELLINGS);
      return;
    }
  column->spellings = g_new (Spelling, cJSON_GetArraySize (object));
  cJSON_ArrayForEach (field, object)
    column->spellings[column->n_spellings++] =
        (Spelling){ json_get_number (reader, field, NULL), g_strdup (field->string) };
}

static void
read_column (JsonReader *reader, const cJSON *item, Column *column, size_t n_rows)
{
  column->name = g_strdup (json_get_text (reader, item, "name"));
  column->type = json_get_choice (reader, item, "type", type_names);
  column->declared = json_get_choice (reader, item, "declared", declared_names);
  column->is_unnamed = json_has (item, "unnamed") && json_get_boolean (reader, item, "unnamed");
  column->missing = marks_read (reader, item);
  if (column->type == COLUMN_TEXT)
    column->labels = json_get_texts (reader, item, "labels", 0, MAX_SIZE, &column->n_labels);
  if (json_has (item, "spellings"))
    read_spellings (reader, item, column);

  g_autofree double *cells = decode_cells (reader, item, n_rows);
  for (size_t row = 0; row < n_rows && !json_reader_failed (reader); row++)
    if (!is_valid_cell (column, cells[row]))
      json_refuse (reader, item, "cells", _ ("The cell in row %zu is damaged."), row + 1);
  if (json_reader_failed (reader))
    return;

  if (column->type != COLUMN_TEXT)
    {
      column->numbers = g_steal_pointer (&cells);
      return;
    }
  column->codes = g_new (guint32, n_rows);
  for (size_t row = 0; row < n_rows; row++)
    column->codes[row] = isnan (cells[row]) ? TABLE_NO_LABEL : (guint32) cells[row];
}

static GArray *
read_empty_rows (JsonReader *reader, const cJSON *json, size_t n_rows)
{
  g_autoptr (GArray) numbers = json_get_packed (reader, json, "empty_rows");
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 row = 0;

  for (guint i = 0; i < numbers->len && !json_reader_failed (reader); i++)
    {
      double number = g_array_index (numbers, double, i);

      if (number >= row && number <= (double) n_rows)
        row = (guint32) number;
      else
        json_refuse (reader, json, "empty_rows", _ ("The rows are out of order or out of the table."));
      g_array_append_val (rows, row);
    }
  return rows;
}

Table *
table_from_json (JsonReader *reader, const cJSON *json)
{
  size_t n_columns = 0;
  const char *name = json_get_text (reader, json, "name");
  size_t n_rows = json_get_size (reader, json, "rows", 1, MAX_SIZE);
  const cJSON *columns = json_get_list (reader, json, "columns", 1, MAX_SIZE, &n_columns);

  if (json_reader_failed (reader))
    return NULL;

  g_autoptr (Table) table = table_new (name, n_rows, n_columns);
  Column *column = table->columns;
  const cJSON *item;

  table->has_header = json_get_boolean (reader, json, "header");
  table->grid_width = json_get_size (reader, json, "grid_width", 0, n_columns);
  if (json_has (json, "test_rows"))
    table->n_test_rows = json_get_size (reader, json, "test_rows", 0, n_rows - 1);
  if (json_has (json, "empty_rows"))
    table->empty_rows = read_empty_rows (reader, json, n_rows);
  cJSON_ArrayForEach (item, columns)
    read_column (reader, item, column++, n_rows);
  return json_reader_failed (reader) ? NULL : g_steal_pointer (&table);
}
