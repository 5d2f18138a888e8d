#include "core/number-text.h"
#include "core/random.h"

#include <math.h>

static void
test_spellings (void)
{
  static const struct
  {
    double value;
    const char *text;
  } cases[] = {
    { 0, "0" },
    { -0.0, "-0" },
    { 1, "1" },
    { -2500, "-2500" },
    { 0.1, "0.1" },
    { 0.1 + 0.2, "0.30000000000000004" },
    { 123.456, "123.456" },
    { 0.0001, "0.0001" },
    { 0.00001234, "1.234e-05" },
    { 1e-9, "1e-09" },
    { 1e14, "100000000000000" },
    { 1e300, "1e+300" },
    { 1e-20, "1e-20" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      NumberText number = number_exact (cases[i].value);

      g_assert_cmpstr (number.text, ==, cases[i].text);
    }
}

static void
assert_reads_back (double value)
{
  g_assert_cmpfloat (g_ascii_strtod (number_exact (value).text, NULL), ==, value);
}

static void
test_reads_back (void)
{
  Random random = random_new (1, RANDOM_WEIGHTS, 0);

  for (int i = 0; i < 10000; i++)
    assert_reads_back (ldexp (random_uniform (&random, -1, 1), (int) random_below (&random, 130) - 65));
  for (int exponent = -60; exponent <= 60; exponent++)
    for (int base = 2; base <= 10; base += 8)
      {
        assert_reads_back (pow (base, exponent));
        assert_reads_back (nextafter (pow (base, exponent), 0));
        assert_reads_back (nextafter (pow (base, exponent), INFINITY));
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/number-exact/keeps-typed-numbers-short", test_spellings);
  g_test_add_func ("/number-exact/reads-back", test_reads_back);
  return g_test_run ();
}
