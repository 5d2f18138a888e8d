/* Feeds one format's reader, and takes whatever it accepts all the way to samples. */
#include "dataset/prepare/dataset.h"
#include "dataset/prepare/matching.h"
#include "packing.h"
#include "target.h"

/* Larger tables, which a few bytes of repeat counts can ask for, only slow the search. */
#define MOST_CELLS 20000

static GBytes *
as_file (const char *text, size_t size)
{
  /* Mutated XML reaches much further than a mutated archive, but archives are tried too. */
  gboolean is_archive = size > 2 && text[0] == 'P' && text[1] == 'K';

  if (g_str_equal (FORMAT, "xlsx") && !is_archive)
    return pack_xlsx (text, size);
  return g_str_equal (FORMAT, "ods") && !is_archive ? pack_ods (text, size) : g_bytes_new (text, size);
}

static Settings *
vary_settings (size_t size)
{
  static const char *const choices[][2] = {
    { "lags", "2" },
    { "derive", "all" },
    { "labels", "exact" },
    { "encoding", "windows-1250" },
    { "test", "0.5" },
    { "task", "classification" },
    { "target", "1" },
    { "input", "1" },
    { "header", "no" },
    { "decimal", "," },
    { "sheet", "2" },
    { "scale", "none" },
    { "numbers", "1" },
    { "categories", "2" },
    { "missing", "0,a=x" },
    { "notation", "strict" },
    { "keep", "titles,totals" },
  };
  size_t pick = size % (2 * G_N_ELEMENTS (choices));

  return pick < G_N_ELEMENTS (choices) ? settings_new_with (choices[pick][0], choices[pick][1], NULL) : NULL;
}

static void
use_table (Table *table, const Settings *settings)
{
  g_autoptr (GString) csv = table_to_csv (table);
  g_autoptr (Dataset) dataset = dataset_new (table, settings, NULL, NULL);

  g_assert_true (g_utf8_validate (csv->str, csv->len, NULL));
  if (dataset == NULL)
    return;

  g_autoptr (Matching) matching = matching_new (table, dataset->pipeline, NULL);
  g_assert_nonnull (matching);
  shared_unref (matching_encode (matching, 0, table->n_rows));
}

static void
ignore_log (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  /* libgsf warns of every broken archive. */
  g_log_set_default_handler (ignore_log, NULL);
  g_log_set_fatal_mask ("GLib", G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);

  g_autoptr (GBytes) file = as_file ((const char *) data, size);
  g_autoptr (Settings) settings = vary_settings (size);
  g_autoptr (GError) error = NULL;
  g_autoptr (Table) table = table_read_bytes (file, "fuzz", settings, NULL, &error);

  g_assert_true ((table == NULL) != (error == NULL));
  if (error != NULL)
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  else if (table->n_rows * table->n_columns <= MOST_CELLS)
    use_table (table, settings);
  return 0;
}
