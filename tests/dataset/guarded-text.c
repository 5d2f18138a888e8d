#include "core/shared.h"
#include "dataset/prepare/dataset.h"
#include "dataset/prepare/matching.h"

static Table *
read_text (const char *csv)
{
  g_autoptr (GBytes) bytes = g_bytes_new (csv, strlen (csv));

  return table_read_bytes (bytes, "t.csv", NULL, NULL, NULL);
}

static void
test_round_trip (void)
{
  static const char *const names[] = { "=a", "+b", "@c", "'=d", "-e" };
  g_autoptr (Table) table = read_text ("=a,+b,@c,''=d,-e\n1,2,3,4,=x\n5,6,7,9,''=y\n");
  g_autoptr (GString) saved = table_to_csv (table);
  g_autoptr (Table) again = read_text (saved->str);

  g_assert_cmpstr (saved->str, ==, "'=a,'+b,'@c,''=d,'-e\n1,2,3,4,'=x\n5,6,7,9,''=y\n");
  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpstr (again->columns[i].name, ==, names[i]);
  g_assert_true (g_strv_contains ((const char *const *) again->columns[4].labels, "=x"));
  g_assert_true (g_strv_contains ((const char *const *) again->columns[4].labels, "'=y"));
}

/* A model of version 1 has the apostrophe in the column's name. */
static void
test_guarded_name_matches (void)
{
  g_autoptr (Table) old = read_text ("''=a,t\n3,no\n1,yes\n"), table = read_text ("t,'=a\nno,2\n");
  g_autoptr (Dataset) dataset = dataset_new (old, NULL, NULL, NULL);
  g_autoptr (Matching) matching = matching_new (table, dataset->pipeline, NULL);

  g_assert_cmpstr (dataset->pipeline->columns[0].name, ==, "'=a");
  g_assert_nonnull (matching);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/guarded-text/survives-a-round-trip", test_round_trip);
  g_test_add_func ("/guarded-text/matches-an-older-model", test_guarded_name_matches);
  return g_test_run ();
}
