#include "dataset/table/builtin.h"
#include "examples.h"

static Table *
read_builtin (const char *name, const Settings *settings)
{
  g_autofree char *source = g_strconcat (BUILTIN_PREFIX, name, NULL);
  g_autoptr (GError) error = NULL;
  Table *table = table_read_source (source, settings, NULL, &error);

  g_assert_no_error (error);
  return table;
}

static char *
builtin_as_csv (const char *name, const char *options)
{
  g_autoptr (Settings) settings = parse_options (options);
  g_autoptr (Table) table = read_builtin (name, settings);

  return g_string_free (table_to_csv (table), FALSE);
}

static void
every_set_has_its_shape (void)
{
  static const struct
  {
    const char *name;
    size_t n_rows, n_inputs, n_classes, grid_width;
  } shapes[] = {
    { "and", 4, 2, 2 },
    { "or", 4, 2, 2 },
    { "xor", 4, 2, 2 },
    { "parity", 8, 3, 2 },
    { "blobs", 200, 2, 2 },
    { "circle", 200, 2, 2 },
    { "moons", 200, 2, 2 },
    { "spirals", 200, 2, 2 },
    { "curve", 200, 1, 0 },
    { "hidden-law", 120, 5, 0 },
    { "iris", 150, 4, 3 },
    { "wine", 178, 13, 3 },
    { "digits", 1797, 64, 10, 8 },
    { "penguins", 344, 9, 3 },
    { "concrete", 1030, 8, 0 },
    { "sunspots", 309, 9, 0 },
    { "four-cells", 2, 4, 2, 0 },
    { "letters", 4, 35, 4, 5 },
    { "alphabet", 26, 35, 26, 5 },
    { "references", 5, 10, 5 },
  };

  g_assert_cmpuint (builtin_count (), ==, G_N_ELEMENTS (shapes));
  for (size_t i = 0; i < builtin_count (); i++)
    {
      g_autoptr (Settings) settings = settings_new ();

      g_assert_cmpstr (builtin_at (i)->name, ==, shapes[i].name);
      builtin_suggest (builtin_at (i), NULL, settings);

      g_autoptr (Table) table = read_builtin (shapes[i].name, settings);
      g_autoptr (Dataset) data = dataset_new (table, settings, NULL, NULL);
      g_assert_cmpuint (table->n_rows, ==, shapes[i].n_rows);
      g_assert_cmpuint (data->pipeline->n_features, ==, shapes[i].n_inputs);
      g_assert_cmpuint (data->pipeline->n_classes, ==, shapes[i].n_classes);
      g_assert_cmpuint (data->pipeline->grid_width, ==, shapes[i].grid_width);
    }
}

static void
gates_are_the_textbook_tables (void)
{
  const char *cases[][3] = {
    { "and", NULL, "x1,x2,t\n1,1,1\n1,0,0\n0,1,0\n0,0,0\n" },
    { "or", "coding=bipolar", "x1,x2,t\n1,1,1\n1,-1,1\n-1,1,1\n-1,-1,-1\n" },
    { "xor", "coding=bipolar", "x1,x2,t\n1,1,-1\n1,-1,1\n-1,1,1\n-1,-1,-1\n" },
    { "parity", NULL, "x1,x2,x3,t\n1,1,1,1\n1,1,0,0\n1,0,1,0\n1,0,0,1\n0,1,1,0\n0,1,0,1\n0,0,1,1\n0,0,0,0\n" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *csv = builtin_as_csv (cases[i][0], cases[i][1]);

      g_assert_cmpstr (csv, ==, cases[i][2]);
    }
}

static void
generated_sets_follow_the_seed (void)
{
  g_autofree char *one = builtin_as_csv ("moons", "seed=5"), *same = builtin_as_csv ("moons", "seed=5");
  g_autofree char *other = builtin_as_csv ("moons", "seed=6");

  g_assert_cmpstr (one, ==, same);
  g_assert_cmpstr (one, !=, other);
}

static void
curve_without_noise_is_a_sine (void)
{
  g_autoptr (Settings) settings = parse_options ("points=50 noise=0");
  g_autoptr (Table) table = read_builtin ("curve", settings);

  g_assert_cmpuint (table->n_rows, ==, 50);
  for (size_t row = 0; row < table->n_rows; row++)
    g_assert_cmpfloat_with_epsilon (table->columns[1].numbers[row], sin (table->columns[0].numbers[row]), 0.00051);
}

static void
unknown_name_lists_the_sets (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (table_read_source ("builtin:irises", NULL, NULL, &error));
  assert_contains (error->message, "iris, wine");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/builtins/every-set-has-its-shape", every_set_has_its_shape);
  g_test_add_func ("/builtins/gates-are-the-textbook-tables", gates_are_the_textbook_tables);
  g_test_add_func ("/builtins/generated-sets-follow-the-seed", generated_sets_follow_the_seed);
  g_test_add_func ("/builtins/curve-without-noise-is-a-sine", curve_without_noise_is_a_sine);
  g_test_add_func ("/builtins/unknown-name-lists-the-sets", unknown_name_lists_the_sets);
  return g_test_run ();
}
