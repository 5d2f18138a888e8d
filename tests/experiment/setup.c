#include "runs.h"

#include "algorithms/layered/layered-network.h"

static Setup *
vary (const Setup *setup, const char *name, const char *value)
{
  g_autoptr (Settings) given = settings_copy (setup->given);
  g_autoptr (GError) error = NULL;

  settings_set (given, name, value);
  Setup *varied = setup_vary (setup, given, NULL, &error);
  g_assert_no_error (error);
  return varied;
}

static double
lowest_input (const Setup *setup)
{
  return setup->dataset->pipeline->columns[0].low;
}

static void
a_gate_follows_the_algorithm (void)
{
  g_autoptr (Setup) backprop = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (Setup) adaline = vary (backprop, "algorithm", "adaline");

  g_assert_cmpfloat (lowest_input (backprop), ==, 0);
  g_assert_cmpfloat (lowest_input (adaline), ==, -1);
}

static void
first_weights_last_while_they_fit (void)
{
  g_autoptr (Setup) plain = test_setup ("builtin:xor", "algorithm=backprop");
  g_autoptr (LayeredNetwork) first = layered_network_new (2, (size_t[]){ 3, 1 }, 2, 2);
  g_autoptr (Setup) given = setup_new (plain->dataset->table, NULL, plain->given, &first->base, NULL, NULL);
  g_autoptr (Setup) slower = vary (given, "rate", "0.01");
  g_autoptr (Setup) wider = vary (given, "hidden", "5");
  g_autoptr (Setup) other = vary (given, "algorithm", "gmdh");

  g_assert_true (slower->first == &first->base);
  g_assert_null (wider->first);
  g_assert_null (other->first);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/setup/a-gate-follows-the-algorithm", a_gate_follows_the_algorithm);
  g_test_add_func ("/setup/first-weights-last-while-they-fit", first_weights_last_while_they_fit);
  return g_test_run ();
}
