#include "examples.h"

static void
assert_inputs (const Samples *samples, size_t row, const char *expected)
{
  g_autoptr (GString) found = g_string_new (NULL);

  for (size_t i = 0; i < samples->n_inputs; i++)
    g_string_append_printf (found, "%s%s:%.4g", i > 0 ? " " : "", samples->input_names[i],
                            samples_inputs (samples, row)[i]);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
gaps_are_filled_and_reported (void)
{
  g_autoptr (Dataset) data = dataset_of ("a,k,y\n2,q,no\n,p,yes\n6,,no\n100,p,\n4,p,no", "scale=none");

  g_assert_cmpuint (data->train->n_rows, ==, 4);
  assert_inputs (data->train, 0, "a:2 k=p:0 k=q:1");
  assert_inputs (data->train, 1, "a:4 k=p:1 k=q:0");
  assert_inputs (data->train, 2, "a:6 k=p:0 k=q:0");
  g_assert_cmpfloat (samples_targets (data->train, 0)[0], ==, -1);
  g_assert_cmpfloat (samples_targets (data->train, 1)[0], ==, 1);
  assert_notes (data->notes, "training mean");
  assert_notes (data->notes, "count as no category");
  assert_notes (data->notes, "1 row without a known target");
}

static void
scaling_suits_any_size (void)
{
  g_autoptr (Dataset) data =
      dataset_of ("tiny,near,huge,bit,sign,y\n1e-20,1000000000.001,1e300,0,-1,10\n3e-20,1000000000.003,3e300,1,1,30",
                  "task=regression");

  assert_inputs (data->train, 0, "tiny:-1 near:-1 huge:-1 bit:0 sign:-1");
  g_assert_cmpfloat (samples_targets (data->train, 1)[0], ==, 1);
  g_assert_cmpfloat (pipeline_output_to_units (data->pipeline, 0, 0.5), ==, 25);
}

static void
image_cells_share_a_scale (void)
{
  g_autoptr (Dataset) data = dataset_of ("r1c1,r1c2,y\n0,4,p\n0,4,q", NULL);

  assert_inputs (data->train, 0, "r1c1:-1 r1c2:1");
}

static void
split_is_stratified_and_seeded (void)
{
  g_autofree char *text = repeat_text ("a,y\n", "@,p\n@,p\n@,p\n@,q\n", 25);
  g_autoptr (Dataset) data = dataset_of (text, NULL), same = dataset_of (text, NULL);
  g_autoptr (Dataset) other = dataset_of (text, "seed=2");
  size_t n_second = 0, size = 20 * sizeof (guint32);
  gboolean is_held[100] = { FALSE };

  g_assert_cmpuint (data->test->n_rows, ==, 20);
  g_assert_cmpuint (data->train->n_rows, ==, 80);
  for (size_t i = 0; i < 20; i++)
    {
      n_second += data->test->classes[i];
      is_held[data->test->table_rows[i]] = TRUE;
    }
  for (size_t i = 0; i < 80; i++)
    g_assert_false (is_held[data->train->table_rows[i]]);
  g_assert_cmpuint (n_second, ==, 5);
  g_assert_cmpmem (data->test->table_rows, size, same->test->table_rows, size);
  g_assert_cmpint (memcmp (data->test->table_rows, other->test->table_rows, size), !=, 0);
}

static void
small_tables_keep_their_rows (void)
{
  g_autofree char *text = repeat_text ("a,y\n", "@,p\n@,q\n", 16);
  g_autoptr (Dataset) whole = dataset_of (text, NULL), asked = dataset_of (text, "test=0.25");

  g_assert_cmpuint (whole->test->n_rows, ==, 0);
  g_assert_cmpuint (asked->test->n_rows, ==, 8);
}

/* Rows that @held lists get wild numbers, gaps and a category of their own. */
static char *
write_rows (const Samples *held)
{
  GString *text = g_string_new ("a,b,k,y\n");

  for (guint row = 0, next = 0; row < 60; row++)
    if (held != NULL && next < held->n_rows && held->table_rows[next] == row)
      g_string_append_printf (text, "1e9,,new,%u\n", 5000 + next++);
    else
      g_string_append_printf (text, "%u,%u.5,k%u,%u.25\n", row * row % 17, row % 7, row % 3, row);
  return g_string_free (text, FALSE);
}

static void
test_rows_never_change_the_pipeline (void)
{
  g_autofree char *text = write_rows (NULL);
  g_autoptr (Dataset) one = dataset_of (text, "derive=all");
  g_autofree char *spoilt = write_rows (one->test);
  g_autoptr (Dataset) other = dataset_of (spoilt, "derive=all");
  size_t n_rows = one->train->n_rows;

  g_assert_cmpuint (one->test->n_rows, ==, 12);
  g_assert_cmpstrv (one->train->input_names, other->train->input_names);
  g_assert_cmpmem (one->train->inputs, n_rows * one->train->stride * sizeof (double), other->train->inputs,
                   other->train->n_rows * other->train->stride * sizeof (double));
  g_assert_cmpmem (one->train->targets, n_rows * sizeof (double), other->train->targets, n_rows * sizeof (double));
  for (size_t i = 0; i < one->pipeline->n_columns; i++)
    {
      g_assert_cmpfloat (one->pipeline->columns[i].fill, ==, other->pipeline->columns[i].fill);
      g_assert_cmpfloat (one->pipeline->columns[i].high, ==, other->pipeline->columns[i].high);
    }
}

static void
lags_look_back_in_time (void)
{
  const char *files[] = { "d,y\n2024-01-01,10\n2024-01-02,20\n2024-01-03,30\n2024-01-04,40",
                          "d,y\n2024-01-04,40\n2024-01-03,30\n2024-01-02,20\n2024-01-01,10" };

  for (size_t i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (Dataset) data = dataset_of (files[i], "lags=2 scale=none test=0.5");

      assert_inputs (data->train, 0, "y(t−1):20 y(t−2):10");
      assert_inputs (data->test, 0, "y(t−1):30 y(t−2):20");
      g_assert_cmpfloat (samples_targets (data->test, 0)[0], ==, 40);
    }
}

static void
derived_inputs_follow_the_numbers (void)
{
  const char *cases[][2] = {
    { "derive=squares scale=none", "a:2 s:-1 k=p:1 k=q:0 a²:4" },
    { "derive=products scale=none", "a:2 s:-1 k=p:1 k=q:0 a·s:-2" },
    { "derive=sines scale=none", "a:2 s:-1 k=p:1 k=q:0 sin(a):0.9093" },
    { "derive=quadratic scale=none", "a:2 s:-1 k=p:1 k=q:0 a²:4 a·s:-2" },
    /* a is −√1.5, 0 and √1.5, so its square has the mean 1 and the deviation √0.5. */
    { "derive=squares", "a:-1.225 s:-1 k=p:1 k=q:0 a²:0.7071" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Dataset) data = dataset_of ("a,s,k,y\n2,-1,p,no\n3,1,q,yes\n4,1,p,no", cases[i][0]);

      assert_inputs (data->train, 0, cases[i][1]);
    }
}

static void
decoding_undoes_encoding (void)
{
  g_autoptr (Dataset) data = dataset_of ("a,k,y\n2,p,no\n3,q,yes\n7,p,no", "derive=all");
  double raw[2];

  pipeline_decode (data->pipeline, samples_inputs (data->train, 1), raw);
  g_assert_cmpfloat_with_epsilon (raw[0], 3, 1e-12);
  g_assert_cmpfloat (raw[1], ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pipeline/gaps-are-filled-and-reported", gaps_are_filled_and_reported);
  g_test_add_func ("/pipeline/scaling-suits-any-size", scaling_suits_any_size);
  g_test_add_func ("/pipeline/image-cells-share-a-scale", image_cells_share_a_scale);
  g_test_add_func ("/pipeline/split-is-stratified-and-seeded", split_is_stratified_and_seeded);
  g_test_add_func ("/pipeline/small-tables-keep-their-rows", small_tables_keep_their_rows);
  g_test_add_func ("/pipeline/test-rows-never-change-it", test_rows_never_change_the_pipeline);
  g_test_add_func ("/pipeline/lags-look-back-in-time", lags_look_back_in_time);
  g_test_add_func ("/pipeline/derived-inputs-follow-the-numbers", derived_inputs_follow_the_numbers);
  g_test_add_func ("/pipeline/decoding-undoes-encoding", decoding_undoes_encoding);
  return g_test_run ();
}
