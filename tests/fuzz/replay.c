/* Stands in for libFuzzer: gives a target each of its seeds whole, cut short and with a byte changed. */
#include "target.h"

#define VARIATIONS 100

static void
replay (gconstpointer path)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree char *seed = NULL;
  size_t size;

  g_assert_true (g_file_get_contents (path, &seed, &size, NULL));
  LLVMFuzzerTestOneInput ((guint8 *) seed, size);
  for (int i = 0; i < VARIATIONS; i++)
    {
      g_autofree guint8 *changed = g_memdup2 (seed, size);
      size_t place = g_rand_int_range (random, 0, size);

      LLVMFuzzerTestOneInput (changed, place);
      changed[place] = seed[g_rand_int_range (random, 0, size)];
      LLVMFuzzerTestOneInput (changed, size);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz", "seeds", FORMAT, NULL);
  g_autoptr (GDir) seeds = g_dir_open (folder, 0, NULL);

  g_assert_nonnull (seeds);
  for (const char *name; (name = g_dir_read_name (seeds)) != NULL;)
    {
      g_autofree char *test = g_strdup_printf ("/fuzz/%s/%s", FORMAT, name);

      g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), replay, g_free);
    }
  return g_test_run ();
}
