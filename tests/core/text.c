#include "core/csv-text.h"
#include "core/number-text.h"
#include "core/random.h"

#include <math.h>

static void
exact_numbers_read_back (void)
{
  Random random = random_new (1, RANDOM_WEIGHTS, 0);

  g_assert_cmpstr (number_exact (0.1).text, ==, "0.1");
  g_assert_cmpstr (number_exact (0.1 + 0.2).text, ==, "0.30000000000000004");
  for (int i = 0; i < 20000; i++)
    {
      guint64 bits = random_next (&random);
      double value, read;

      memcpy (&value, &bits, sizeof value);
      if (!isfinite (value))
        continue;
      g_assert_true (number_parse (number_exact (value).text, &read));
      g_assert_cmpmem (&read, sizeof read, &value, sizeof value);
    }
}

static void
screen_numbers_are_typeset (void)
{
  g_assert_cmpstr (number_rounded (-0.012345, 3).text, ==, "−0.0123");
  g_assert_cmpstr (number_rounded (4200.4, 2).text, ==, "4200");
  g_assert_cmpstr (number_rounded (-1.5e-7, 3).text, ==, "−1.5e−7");
  g_assert_cmpstr (number_fixed (-0.001, 2).text, ==, "0.00");
  g_assert_cmpstr (number_fixed (NAN, 2).text, ==, "—");
  g_assert_cmpstr (number_rounded (-INFINITY, 2).text, ==, "—");
}

static void
only_whole_finite_numbers_parse (void)
{
  static const char *const refused[] = { "", "1,5", "1.5x", "nan", "inf", "1e999", "0x10" };
  double value;

  for (size_t i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (number_parse (refused[i], &value));
  g_assert_true (number_parse_typed (" −1,5 ", &value));
  g_assert_cmpfloat (value, ==, -1.5);
}

static void
csv_text_stays_text (void)
{
  static const char *const cases[][2] = {
    { "plain", "plain" }, { "-1", "-1" }, { "=1+1", "'=1+1" }, { "@a,b", "\"'@a,b\"" }, { "5\"", "\"5\"\"\"" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) cell = g_string_new (NULL);

      csv_append_text (cell, cases[i][0]);
      g_assert_cmpstr (cell->str, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/exact-numbers-read-back", exact_numbers_read_back);
  g_test_add_func ("/text/screen-numbers-are-typeset", screen_numbers_are_typeset);
  g_test_add_func ("/text/only-whole-finite-numbers-parse", only_whole_finite_numbers_parse);
  g_test_add_func ("/text/csv-text-stays-text", csv_text_stays_text);
  return g_test_run ();
}
