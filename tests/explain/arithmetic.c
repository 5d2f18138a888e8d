#include "algorithms/layered/layered-network.h"
#include "explain/calculator.h"
#include "explain/formula.h"
#include "explain/symbols.h"

#include <math.h>

static void
test_calculator (void)
{
  const struct
  {
    const char *text;
    double value;
  } cases[] = {
    { "1 + 2 · 3", 7 },
    { "1 − 2 − 3", -4 },
    { "8 / 4 / 2", 1 },
    { "−0.5 + 0,25 · (−2)", -1 },
    { "(1 − (−3)²) / 2", -4 },
    { "1 + [−1.5×10⁻¹]", 0.85 },
    { "1 / (1 + exp(−0.3775))", 1 / (1 + exp (-0.3775)) },
    { "max(0; −2) + sign(−7) − ln(1) + tanh(0)", -1 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpfloat_with_epsilon (calculate (cases[i].text), cases[i].value, 1e-9);
  g_assert_true (isnan (calculate ("1 + x")));
  g_assert_true (isnan (calculate ("(1 + 2")));
  g_assert_true (isnan (calculate ("")));
}

static void
assert_written (Arithmetic *numbers, double result, const char *expected)
{
  g_autoptr (Formula) formula = formula_new ();
  g_autofree char *text = NULL;

  formula_add_equation (formula, (Quantity){ QUANTITY_ASIDE, .name = { "r" }, result }, numbers, NULL);
  text = formula_to_text (formula);
  g_assert_cmpstr (text + 1, ==, expected);
}

static void
test_brackets (void)
{
  assert_written (arithmetic_new ("# + # · #", -1.0, 0.5, -3.0), -2.5, "r = −1 + 0.5 · (−3) = −2.5");
  assert_written (arithmetic_new ("#²", -3.0), 9, "r = (−3)² = 9");
}

static void
test_cancellation (void)
{
  assert_written (arithmetic_new ("# − #", 1.23456789, 1.23333333), 0.00123456,
                  "r = 1.23456789 − 1.23333333 = 0.00123456");
  assert_written (arithmetic_new ("# − #", 1.0, 0.99912345678), 0.00087654322, "r = 1 − 0.9991235 = 0.0008765");
}

static void
test_powers_of_ten (void)
{
  g_assert_cmpstr (symbol_for_number (-1.53294e-7, 4).text, ==, "−1.533×10⁻⁷");
  g_assert_cmpstr (symbol_for_number (1.5e-4, 4).text, ==, "0.00015");
  g_assert_cmpstr (symbol_for_number (2e120, 4).text, ==, "2×10¹²⁰");
  assert_written (arithmetic_new ("#² / #", 3e-7, 2e-9), 4.5e-5, "r = (3×10⁻⁷)² / (2×10⁻⁹) = 4.5×10⁻⁵");
}

static void
test_rounding_noise (void)
{
  assert_written (arithmetic_new ("# + # + #", 0.1, 0.2, -0.3), 5.551115123125783e-17, "r = 0.1 + 0.2 + (−0.3) = 0");
}

static void
test_wrong_result (void)
{
  assert_written (arithmetic_new ("# + #", 1.0, 1.0), 3, "r = 3");
}

static void
test_long_sum (void)
{
  const double weights[] = { 1, 9, 2, -8, 1, 7, 1 }, inputs[] = { 1, 1, 1, 1, 1, 1, 1 };
  Arithmetic *numbers = arithmetic_new ("#", 0.5);

  arithmetic_append_products (numbers, weights, inputs, G_N_ELEMENTS (weights));
  assert_written (numbers, 13.5, "r = 0.5 + 9 · 1 + (−8) · 1 + 7 · 1 + [5] = 13.5  [ ] is the sum of 4 more terms.");
}

static void
test_ask_the_class (void)
{
  g_autoptr (Formula) formula = formula_new ();
  g_autofree char *text = NULL;

  formula_set_title (formula, "Title");
  formula_add_equation (formula, (Quantity){ QUANTITY_NET, .name = { "net" }, 3 }, arithmetic_new ("# + #", 1.0, 2.0),
                        "b + w");
  formula_add_equation (formula, (Quantity){ QUANTITY_OUTPUT, .name = { "y" }, 3 }, arithmetic_new ("max(0; #)", 3.0),
                        "max(0; net)");
  formula_add_remark (formula, "The answer is right.");
  formula_hide_results (formula);
  text = formula_to_text (formula);
  g_assert_cmpstr (text, ==, "Title\nnet = b + w = 1 + 2 = ?\ny = max(0; net) = ?");
}

static void
test_symbols (void)
{
  g_autoptr (Network) deep = layered_network_new (12, (size_t[]){ 3, 2, 2 }, 3, 0);
  g_autoptr (Network) lone = layered_network_new (2, (size_t[]){ 1 }, 1, 2);

  g_assert_cmpstr (symbol_for_unit (deep, -1, 11).text, ==, "x₁₂");
  g_assert_cmpstr (symbol_for_unit (deep, 1, 0).text, ==, "h₄");
  g_assert_cmpstr (symbol_for_weight (deep, 0, 1, 11).text, ==, "w₂,₁₂");
  g_assert_cmpstr (symbol_for_weight (deep, 2, 1, 0).text, ==, "v₂₄");
  g_assert_cmpstr (symbol_for_weight (deep, 2, 1, -1).text, ==, "b(y₂)");
  g_assert_cmpstr (symbol_of_unit ("δ", deep, 1, 0).text, ==, "δ(h₄)");
  g_assert_cmpstr (symbol_for_weight (lone, 0, 0, 1).text, ==, "w₂");
  g_assert_cmpstr (symbol_for_unit (lone, 0, 0).text, ==, "y");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/calculator/follows-the-order-of-operations", test_calculator);
  g_test_add_func ("/arithmetic/negative-numbers-get-brackets", test_brackets);
  g_test_add_func ("/arithmetic/cancellation-takes-more-digits", test_cancellation);
  g_test_add_func ("/arithmetic/tiny-numbers-have-powers-of-ten", test_powers_of_ten);
  g_test_add_func ("/arithmetic/rounding-noise-is-zero", test_rounding_noise);
  g_test_add_func ("/arithmetic/numbers-that-disagree-are-not-shown", test_wrong_result);
  g_test_add_func ("/arithmetic/long-sum-keeps-its-total", test_long_sum);
  g_test_add_func ("/formula/asking-hides-what-gives-the-result-away", test_ask_the_class);
  g_test_add_func ("/symbols/name-every-unit-and-weight", test_symbols);
  return g_test_run ();
}
