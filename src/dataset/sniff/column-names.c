#include "dataset/sniff/column-names.h"

#include "core/csv-text.h"
char *
column_name_for_position (size_t position)
{
  return g_strdup_printf ("x%zu", position + 1);
}

char *
column_name_in_list (const char *name, size_t position)
{
  return strchr (name, ',') == NULL ? g_strdup (name) : g_strdup_printf ("#%zu", position + 1);
}

/* A header, an option or an older model may hold the apostrophe that guards a name. A pair of them, as Weka writes,
 * need not be typed. */
static char *
fold_name (const char *name)
{
  size_t length = strlen (name);
  g_autofree char *bare =
      length > 2 && name[0] == '\'' && name[length - 1] == '\'' ? g_strndup (name + 1, length - 2) : NULL;

  return text_fold (bare ?: csv_unguard (name));
}

static gboolean
folds_to (const char *text, const char *key)
{
  g_autofree char *folded = fold_name (text);

  return g_str_equal (folded, key);
}

/* A name comes before a position, so "#2" is there for the second column of a file that has one called 2. */
size_t
column_names_find (char *const *names, size_t n_names, const char *typed)
{
  Cell cell = cell_from_text (typed, strlen (typed));
  g_autofree char *word = cell_dup_text (&cell);
  g_autofree char *key = g_utf8_validate (word, -1, NULL) ? fold_name (word) : g_strdup (word);
  guint64 position;

  for (size_t i = 0; i < n_names; i++)
    if (g_str_equal (names[i], word))
      return i;
  if (g_ascii_string_to_unsigned (word + (word[0] == '#'), 10, 1, n_names, &position, NULL))
    return position - 1;
  for (size_t i = 0; i < n_names; i++)
    if (folds_to (names[i], key))
      return i;
  return NO_COLUMN;
}

static gboolean
fail_unknown (char *const *names, size_t n_names, const char *word, const char *file, const char *setting,
              GError **error)
{
  g_autofree char *shown = excerpt (word, -1);
  NameList known = { 0 };

  for (size_t i = 0; i < n_names; i++)
    name_list_add (&known, names[i]);
  return fail (error, CHALKNET_ERROR_USAGE, _ ("%s has no column “%s”. Give a position from 1 to %zu, or a name: %s."),
               file, shown, n_names, known.text)
         || error_point_at (error, setting);
}

GArray *
column_names_find_list (char *const *names, size_t n_names, const char *list, const char *file, const char *setting,
                        GError **error)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (size_t));
  /* One name may have commas in it. */
  gboolean is_one = list != NULL && column_names_find (names, n_names, list) != NO_COLUMN;
  g_auto (GStrv) words = g_strsplit (list ?: "", ",", is_one ? 1 : -1);

  for (char **word = words; *word != NULL; word++)
    {
      size_t column = column_names_find (names, n_names, *word);

      if (column == NO_COLUMN)
        return fail_unknown (names, n_names, *word, file, setting, error), NULL;
      g_array_append_val (columns, column);
    }
  return g_steal_pointer (&columns);
}

void
column_names_make_unique (char **names, size_t n_names)
{
  g_autoptr (GHashTable) uses = g_hash_table_new (g_str_hash, g_str_equal);

  for (size_t i = 0; i < n_names; i++)
    {
      gpointer first, count;

      if (g_hash_table_lookup_extended (uses, names[i], &first, &count))
        {
          size_t number = GPOINTER_TO_SIZE (count);

          do
            {
              g_free (names[i]);
              names[i] = g_strdup_printf ("%s (%zu)", (char *) first, ++number);
            }
          while (g_hash_table_contains (uses, names[i]));
          g_hash_table_insert (uses, first, GSIZE_TO_POINTER (number));
        }
      g_hash_table_insert (uses, names[i], GSIZE_TO_POINTER (1));
    }
}

size_t
column_names_grid_width (char *const *names, size_t n_names)
{
  size_t width = 0;

  while (width < n_names && g_str_has_prefix (names[width], "r1c"))
    width++;
  if (width == 0 || n_names % width != 0)
    return 0;
  for (size_t i = 0; i < n_names; i++)
    {
      g_autofree char *name = g_strdup_printf ("r%zuc%zu", i / width + 1, i % width + 1);

      if (!g_str_equal (names[i], name))
        return 0;
    }
  return width;
}

typedef struct
{
  const char *name;
  size_t position;
} Wanted;

static size_t
count_wanted (const Pipeline *pipeline)
{
  return pipeline->n_columns + pipeline->n_targets;
}

static Wanted
wanted_at (const Pipeline *pipeline, size_t index)
{
  if (index < pipeline->n_columns && pipeline->columns[index].lag == 0)
    return (Wanted){ pipeline->columns[index].name, pipeline->columns[index].position };

  const PipelineTarget *target = &pipeline->targets[index < pipeline->n_columns ? 0 : index - pipeline->n_columns];
  return (Wanted){ target->name, target->position };
}

/* A name as typed comes before one in another letter case, so that x and X stay apart. */
static size_t
locate_by_name (const Pipeline *pipeline, char *const *names, size_t n_names, size_t *places)
{
  g_autoptr (GHashTable) exact = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) folded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *taken = g_new0 (gboolean, n_names + 1);
  size_t n_found = 0;

  for (size_t i = 0; i < n_names; i++)
    g_hash_table_insert (exact, names[i], GSIZE_TO_POINTER (i + 1));
  for (size_t i = 0; i < count_wanted (pipeline); i++)
    {
      places[i] = GPOINTER_TO_SIZE (g_hash_table_lookup (exact, wanted_at (pipeline, i).name)) - 1;
      taken[places[i] + 1] = TRUE;
    }
  for (size_t i = n_names; i > 0; i--)
    if (!taken[i])
      g_hash_table_insert (folded, fold_name (names[i - 1]), GSIZE_TO_POINTER (i));
  for (size_t i = 0; i < count_wanted (pipeline); i++)
    {
      g_autofree char *key = fold_name (wanted_at (pipeline, i).name);

      if (places[i] == NO_COLUMN)
        places[i] = GPOINTER_TO_SIZE (g_hash_table_lookup (folded, key)) - 1;
      n_found += places[i] != NO_COLUMN;
    }
  return n_found;
}

static size_t
position_without_targets (const Pipeline *pipeline, size_t position)
{
  size_t n_before = 0;

  for (size_t i = 0; i < pipeline->n_targets; i++)
    {
      if (pipeline->targets[i].position == position)
        return NO_COLUMN;
      n_before += pipeline->targets[i].position < position;
    }
  return position - n_before;
}

/* The file has the training file's columns, or those without the targets, or the inputs alone. */
static void
locate_by_position (const Pipeline *pipeline, size_t n_names, size_t *places)
{
  for (size_t i = 0; i < count_wanted (pipeline); i++)
    {
      size_t position = wanted_at (pipeline, i).position;

      if (n_names == pipeline->n_file_columns)
        places[i] = position;
      else if (pipeline->lags > 0)
        places[i] = n_names == 1 && position == pipeline->targets[0].position ? 0 : NO_COLUMN;
      else if (n_names + pipeline->n_targets == pipeline->n_file_columns)
        places[i] = position_without_targets (pipeline, position);
      else
        places[i] = n_names == pipeline->n_columns ? i : NO_COLUMN;
      if (places[i] >= n_names)
        places[i] = NO_COLUMN;
    }
}

static gboolean
was_trained_without_header (const Pipeline *pipeline)
{
  for (size_t i = 0; i < pipeline->n_columns; i++)
    {
      g_autofree char *automatic = column_name_for_position (wanted_at (pipeline, i).position);

      if (!g_str_equal (automatic, wanted_at (pipeline, i).name))
        return FALSE;
    }
  return TRUE;
}

size_t *
pipeline_locate (const Pipeline *pipeline, char *const *names, size_t n_names, gboolean has_header)
{
  size_t *places = g_new (size_t, count_wanted (pipeline));

  if (!has_header || (locate_by_name (pipeline, names, n_names, places) == 0 && was_trained_without_header (pipeline)))
    locate_by_position (pipeline, n_names, places);
  return places;
}

gboolean
pipeline_knows_name (const Pipeline *pipeline, const Cell *cell)
{
  g_autofree char *text = cell_dup_text (cell);
  g_autofree char *key = fold_name (text);

  for (size_t i = 0; i < count_wanted (pipeline); i++)
    if (folds_to (wanted_at (pipeline, i).name, key))
      return TRUE;
  return FALSE;
}

gboolean
pipeline_knows_label (const Pipeline *pipeline, const Cell *cell)
{
  g_autofree char *text = cell_dup_text (cell);

  for (size_t i = 0; i <= pipeline->n_columns; i++)
    {
      char **labels = i < pipeline->n_columns ? pipeline->columns[i].categories : pipeline->classes;

      if (labels != NULL && g_strv_contains ((const char *const *) labels, text))
        return TRUE;
    }
  return FALSE;
}

gboolean
pipeline_knows_text (const Pipeline *pipeline, const Cell *cell)
{
  return pipeline_knows_name (pipeline, cell) || pipeline_knows_label (pipeline, cell);
}
