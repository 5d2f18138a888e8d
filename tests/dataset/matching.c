#include "dataset/prepare/matching.h"

#include "examples.h"

#include <glib/gstdio.h>

#define TRAINING "id,Size,kind,y\n1,1.5,p,no\n2,2.5,NB,yes\n3,4,p,no"

typedef struct
{
  const char *name;
  const char *file;
  double inputs[3]; /* of its first row: the size, then whether the kind is NB, and p */
  const char *refusal;
} MatchCase;

static const MatchCase cases[] = {
  { "any-order-and-case", "extra,KIND,size\n9,p,7.5", { 7.5, 0, 1 } },
  { "another-dialect", "Results\n\nSize;kind\n7,5;P.", { 7.5, 0, 1 } },
  { "by-position", "1,7.5,p,no", { 7.5, 0, 1 } },
  { "by-position-without-the-target", "1,7.5,NB", { 7.5, 1, 0 } },
  { "inputs-alone", "7.5,p", { 7.5, 0, 1 } },
  { "unseen-category", "Size,kind\n7.5,3", { 7.5, 0, 0 } },
  { "missing-number", "Size,kind\n,p", { 8.0 / 3, 0, 1 } },
  { "absent-column", "Size,y\n1,no", .refusal = "lacks columns that the model needs: “kind”" },
  { "words-for-numbers", "Size,kind\nbig,p", .refusal = "line 2, column “Size”" },
  { "wrong-width", "1,2,3,4,5", .refusal = "Add a header" },
};

static Matching *
match_text (const char *text, Pipeline *pipeline, GError **error)
{
  g_autofree char *path = NULL;

  g_close (g_file_open_tmp (NULL, &path, NULL), NULL);
  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  g_autoptr (Table) table = table_read_for_pipeline (path, pipeline, NULL, NULL, error);
  g_unlink (path);
  return table != NULL ? matching_new (table, pipeline, error) : NULL;
}

static void
check_match (gconstpointer data)
{
  const MatchCase *self = data;
  g_autoptr (Dataset) trained = dataset_of (TRAINING, "scale=none");
  g_autoptr (GError) error = NULL;
  g_autoptr (Matching) matching = match_text (self->file, trained->pipeline, &error);

  if (self->refusal != NULL)
    {
      g_assert_null (matching);
      assert_contains (error->message, self->refusal);
      return;
    }
  g_assert_no_error (error);

  g_autoptr (Samples) samples = matching_encode (matching, 0, 1);
  g_assert_cmpmem (samples->inputs, samples->n_inputs * sizeof (double), self->inputs, sizeof self->inputs);
}

static double
add_the_lags (const Samples *row, gpointer data)
{
  return row->inputs[0] + row->inputs[1];
}

static void
gaps_of_a_series_are_forecast_in_turn (void)
{
  g_autoptr (Dataset) trained = dataset_of ("t,y\n1,1\n2,2\n3,3\n4,5\n5,8", "lags=2 scale=none");
  g_autoptr (Matching) matching = match_text ("t,y\n1,5\n2,8\n3,\n4,", trained->pipeline, NULL);
  double next[2];

  matching_forecast (matching, add_the_lags, NULL);
  series_raw_row (matching_series (matching), trained->pipeline, 4, next);
  g_assert_cmpfloat (next[0], ==, 21);
  g_assert_cmpfloat (next[1], ==, 13);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/matching/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], check_match);
    }
  g_test_add_func ("/matching/gaps-of-a-series-are-forecast-in-turn", gaps_of_a_series_are_forecast_in_turn);
  return g_test_run ();
}
